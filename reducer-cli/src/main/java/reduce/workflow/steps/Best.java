package reduce.workflow.steps;

import java.time.Duration;
import java.util.Optional;
import reduce.engine.Answer;
import reduce.engine.SyntaxException;
import reduce.oracles.Bytes;
import reduce.workflow.kinds.Document;
import reduce.workflow.problem.Evidence;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.Sizes;

/** How far a link has come. A copy of its text is kept on disk, in case the run is killed. */
public final class Best {
  private final ResultFiles files;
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
  public Best(ResultFiles files, Place place, String pass, Reduced start) {
    this.pass = pass;
    this.files = files;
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
    if (!files.exists(place.text())) {
      save();
    }
  }

  /** Takes an accepted candidate, with its run unless the verdict came from the journal. */
  void accept(Answer answer, Optional<Evidence> shown) {
    text = answer.text();
    sizes = Sizes.of(text, answer.size());
    evidence = shown.orElse(evidence.forAnother(problem().symptom()));
    if (answer.time().isPresent()) {
      mayLagBehindFolder = false;
      save();
    }
  }

  /** Takes an earlier run's result, if this one is stopped before it has replayed that far. */
  public void catchUp(Listener listener) {
    String earlier =
        mayLagBehindFolder ? files.read(place.text()).map(Bytes::asText).orElse(text) : text;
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
    files.write(place.text(), Bytes.of(text));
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
    link.files().forEach(files::write);
    return link;
  }
}
