package reduce.workflow.steps;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import reduce.engine.Answer;
import reduce.engine.SyntaxException;
import reduce.oracles.Bytes;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.kinds.Document;
import reduce.workflow.problem.Evidence;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.Sizes;

/** How far a link has come. A copy of its text is kept on disk, in case the run is killed. */
public final class Best {
  private final Path folder;
  private final Place place;
  private final String pass;
  private final Reduced start;
  private final Sizes before;
  private Reduced confirmed;
  private String text;
  private Sizes sizes;
  private Evidence evidence;

  /** While an earlier run is being replayed, the folder has a better result already. */
  private boolean mayLagBehindFolder = true;

  /** A link that has not begun. */
  public Best(Path folder, Place place, String pass, Reduced start) {
    this.pass = pass;
    this.folder = folder;
    this.place = place;
    this.start = start;
    this.confirmed = start;
    Problem problem = start.problem();
    this.text = problem.document().text();
    this.before = problem.document().sizes();
    this.sizes = before;
    this.evidence = Evidence.of(problem.symptom(), start.trial());
  }

  /** The names of its files. */
  public Place place() {
    return place;
  }

  /** The problem before any shrinking. */
  public Reduced start() {
    return start;
  }

  /** The problem as it was last confirmed. */
  public Problem problem() {
    return confirmed.problem();
  }

  /** That problem, with its run. */
  public Reduced confirmed() {
    return confirmed;
  }

  /** The pass that its command runs alone; or empty. */
  public String pass() {
    return pass;
  }

  Sizes sizes() {
    return sizes;
  }

  /** Takes the start or the result of a step. */
  public void hold(Reduced reduced) {
    confirmed = reduced;
    Problem problem = reduced.problem();
    text = problem.document().text();
    sizes = problem.document().sizes();
    evidence = Evidence.of(problem.symptom(), reduced.trial());
    if (!Files.exists(folder.resolve(place.text()))) {
      save(place.text(), Bytes.of(text));
    }
  }

  /** Takes an accepted candidate, with its run unless the verdict came from the journal. */
  void accept(Answer answer, Optional<Evidence> shown) {
    text = answer.text();
    sizes = Sizes.of(text, answer.size());
    evidence = shown.orElse(evidence.forAnother(problem().symptom()));
    if (answer.time().isPresent()) {
      mayLagBehindFolder = false;
      save(place.text(), Bytes.of(text));
    }
  }

  private Optional<String> kept() {
    Path file = folder.resolve(place.text());
    try {
      return Files.exists(file)
          ? Optional.of(Bytes.asText(Files.readAllBytes(file)))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file, e);
    }
  }

  /** Takes an earlier run's result, if this one is stopped before it has replayed that far. */
  public void catchUp(Listener listener) {
    String earlier = mayLagBehindFolder ? kept().orElse(text) : text;
    if (earlier.length() < text.length()) {
      try {
        sizes = Document.parse(problem().document().language(), earlier).sizes();
        text = earlier;
        evidence = evidence.forAnother(problem().symptom());
      } catch (SyntaxException e) {
        listener.warning("the earlier result cannot be read at " + e.getMessage());
      }
    }
  }

  /** Puts its text into the folder, whatever is there. */
  public void save() {
    save(place.text(), Bytes.of(text));
  }

  /** The link as it stands, whose files go into the folder. */
  Link link(Duration patience) throws InterruptedException {
    Link link =
        new Link(
            place,
            pass,
            problem(),
            text,
            problem().reading().binary(text),
            evidence,
            before,
            sizes,
            patience);
    link.files().forEach(this::save);
    return link;
  }

  private void save(String name, byte[] bytes) {
    try {
      WholeFiles.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write in " + folder, e);
    }
  }
}
