package reduce.workflow.reduction;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.engine.Answer;
import reduce.engine.SyntaxException;
import reduce.oracles.ByteText;
import reduce.oracles.judge.Condition;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.ResultFiles;

/** The best result so far of one step of the chain. It is kept on disk in case of a kill. */
public final class Checkpoint {
  private final ResultFiles files;
  private final ResultNames names;
  private final String pass;
  private final Reproduction start;
  private final Sizes before;
  private Reproduction confirmed;
  private Reproduction searched;
  private String text;
  private Sizes sizes;
  private Evidence evidence;
  private String neighbour = "";
  private List<Condition> onFlags = List.of();
  private @Nullable StepResult last;

  /** While an earlier run is being replayed, the directory has a better result already. */
  private boolean mayLagBehindDirectory = true;

  /** A step that begins at {@code start}, in a chain whose input has the size {@code before}. */
  public Checkpoint(
      ResultFiles files, ResultNames names, String pass, Reproduction start, Sizes before) {
    this.pass = pass;
    this.files = files;
    this.names = names;
    this.start = start;
    this.confirmed = start;
    this.searched = start;
    this.text = start.document().text();
    this.before = before;
    this.sizes = sizesWith(start.document().sizes().tokens());
    this.evidence = Evidence.of(start.failure(), start.trial());
  }

  public ResultNames names() {
    return names;
  }

  public Reproduction start() {
    return start;
  }

  public Reproduction confirmed() {
    return confirmed;
  }

  /** The same, as the search left it: with the user's names, and with what traces its origin. */
  public Reproduction searched() {
    return searched;
  }

  /** The pass that its command runs alone; or empty. */
  public String pass() {
    return pass;
  }

  Sizes sizes() {
    return sizes;
  }

  private InputKind kind() {
    return start.setup().input().kind();
  }

  private Sizes sizesWith(long tokens) {
    return Sizes.of(kind().codeOf(text), tokens);
  }

  /** Takes a confirmed test case, and gives it back. */
  public Reproduction hold(Reproduction reduced) {
    confirmed = reduced;
    searched = reduced;
    text = reduced.document().text();
    sizes = sizesWith(reduced.document().sizes().tokens());
    evidence = Evidence.of(reduced.failure(), reduced.trial());
    if (!files.exists(names.text())) {
      save();
    }
    return reduced;
  }

  /** Takes the test case that will be published, and gives the step as it then stands. */
  public StepResult holdAnonymous(Reproduction anonymous, Evidence shown)
      throws InterruptedException {
    if (!anonymous.document().text().equals(text)) {
      files.write(privateCopyOf(names), ByteText.of(text));
    }
    confirmed = anonymous;
    text = anonymous.document().text();
    sizes = sizesWith(anonymous.document().sizes().tokens());
    evidence = shown;
    return result();
  }

  /** An earlier run's result, with the names that fit the user's command and files. */
  public static Optional<String> earlierIn(ResultFiles files, ResultNames names) {
    return files
        .read(privateCopyOf(names))
        .or(() -> files.read(names.text()))
        .map(ByteText::asText);
  }

  private static String privateCopyOf(ResultNames names) {
    return KeptOriginal.DIRECTORY + "/" + names.text();
  }

  void succeededOn(String candidate) {
    neighbour = candidate.isBlank() ? neighbour : candidate;
  }

  /** The last candidate that did not fail, which is close to the result; or else the empty one. */
  public String neighbour() {
    return neighbour;
  }

  /** Notes what the search has demanded of the input besides the failure's own conditions. */
  void holdTo(List<Condition> conditions) {
    onFlags = conditions;
  }

  /** Those conditions, which any later change to the input must meet too. */
  public List<Condition> onFlags() {
    return onFlags;
  }

  /** Takes an accepted candidate, with its run unless the verdict came from the journal. */
  void accept(Answer answer, Optional<Evidence> shown) {
    text = answer.text();
    sizes = sizesWith(answer.size().tokens());
    evidence = shown.orElse(evidence.forAnother(confirmed.failure()));
    if (answer.time().isPresent()) {
      mayLagBehindDirectory = false;
      save();
    }
  }

  /** Takes an earlier run's result, if this one is stopped before it has replayed that far. */
  public void catchUp(Listener listener) {
    String earlier = mayLagBehindDirectory ? earlierIn(files, names).orElse(text) : text;
    if (earlier.length() < text.length()) {
      try {
        long tokens = Document.parse(confirmed.document().language(), earlier).sizes().tokens();
        text = earlier;
        sizes = sizesWith(tokens);
        evidence = evidence.forAnother(confirmed.failure());
      } catch (SyntaxException e) {
        listener.warning("the earlier result cannot be read at " + e.getMessage());
      }
    }
  }

  /** Puts its text into the directory, whatever is there. */
  public void save() {
    Map<String, byte[]> parts = names.filesOf(text, kind());
    parts.forEach(files::write);
    // A run resumes from one file, which has the launch too.
    if (parts.size() > 1 || files.exists(privateCopyOf(names))) {
      files.write(privateCopyOf(names), ByteText.of(text));
    }
  }

  /** The step as it stands, whose files go into the directory. */
  public StepResult result() throws InterruptedException {
    Optional<byte[]> binary =
        last != null && last.text().equals(text) ? last.binary() : confirmed.loaded().binary(text);
    Sizes after =
        binary
            .filter(any -> confirmed.representation().isBinary())
            .map(sizes::inFileOf)
            .orElse(sizes);
    last = new StepResult(names, pass, confirmed, text, binary, evidence, before, after);
    last.files().forEach(files::write);
    return last;
  }
}
