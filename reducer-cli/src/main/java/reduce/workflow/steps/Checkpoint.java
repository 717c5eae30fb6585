package reduce.workflow.steps;

import java.time.Duration;
import java.util.Optional;
import reduce.engine.Answer;
import reduce.engine.SyntaxException;
import reduce.oracles.ByteText;
import reduce.workflow.kinds.Document;
import reduce.workflow.problem.Evidence;
import reduce.workflow.problem.Problem;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.Sizes;

/** How far a link has come. A copy of its text is kept on disk, in case the run is killed. */
public final class Checkpoint {
  private final ResultFiles files;
  private final ResultNames names;
  private final String pass;
  private final Reduced start;
  private final Sizes before;
  private Reduced confirmed;
  private String text;
  private Sizes sizes;
  private Evidence evidence;

  /** While an earlier run is being replayed, the directory has a better result already. */
  private boolean mayLagBehindDirectory = true;

  /** A link that has not begun. */
  public Checkpoint(ResultFiles files, ResultNames names, String pass, Reduced start) {
    this.pass = pass;
    this.files = files;
    this.names = names;
    this.start = start;
    this.confirmed = start;
    Problem problem = start.problem();
    this.text = problem.document().text();
    this.before = problem.document().sizes();
    this.sizes = before;
    this.evidence = Evidence.of(problem.symptom(), start.trial());
  }

  /** The names of its files. */
  public ResultNames names() {
    return names;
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
    if (!files.exists(names.text())) {
      save();
    }
  }

  /** Takes an accepted candidate, with its run unless the verdict came from the journal. */
  void accept(Answer answer, Optional<Evidence> shown) {
    text = answer.text();
    sizes = Sizes.of(text, answer.size());
    evidence = shown.orElse(evidence.forAnother(problem().symptom()));
    if (answer.time().isPresent()) {
      mayLagBehindDirectory = false;
      save();
    }
  }

  /** Takes an earlier run's result, if this one is stopped before it has replayed that far. */
  public void catchUp(Listener listener) {
    String earlier =
        mayLagBehindDirectory ? files.read(names.text()).map(ByteText::asText).orElse(text) : text;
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

  /** Puts its text into the directory, whatever is there. */
  public void save() {
    files.write(names.text(), ByteText.of(text));
  }

  /** The link as it stands, whose files go into the directory. */
  StepResult step(Duration patience) throws InterruptedException {
    StepResult step =
        new StepResult(
            names,
            pass,
            problem(),
            text,
            problem().loaded().binary(text),
            evidence,
            before,
            sizes,
            patience);
    step.files().forEach(files::write);
    return step;
  }
}
