package reduce.oracles.failure;

import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.failure.BuiltInRecogniser.Finding;

/**
 * A failure in one line, for people. It has the tool's real words, where a signature masks those
 * that may change. Each part but the tool may be empty.
 *
 * @param source the file and line of the tool's code
 * @param function the tool's function in which it fails
 * @param isCaller whether that function only leads to the failure, through frames with no names
 * @param pass the compiler pass at fault
 */
public record Headline(
    String tool,
    String kind,
    String words,
    String source,
    String function,
    boolean isCaller,
    String pass) {
  /** Of a longer message, the first sentence or an assertion's own text is enough. */
  private static final int LONG_MESSAGE = 120;

  /** The headline of a run, with the frames that its signature has. */
  public static Headline of(Signature signature, String printed) {
    return of(signature, printed, StackTrace.NONE);
  }

  /** The same, given its whole stack. */
  public static Headline of(Signature signature, String printed, StackTrace known) {
    String output = Output.withoutColour(printed);
    Optional<Finding> found =
        FailureKinds.comesFromScript(signature)
            ? Diagnosis.findings(output).findFirst()
            : Diagnosis.findingOf(signature, output);
    String words =
        shortened(found.map(Finding::words).orElseGet(() -> wordsOfNoShape(signature, output)));
    String kind = found.map(finding -> finding.complaint().kind()).orElse(kindOf(signature, words));
    String source = signature.location();
    String pass =
        FrameSelection.passIn(signature.kind(), output).filter(FrameFilter::mayBeBlamed).orElse("");
    StackTrace stack = known.isEmpty() ? StackTrace.of(signature, pass) : known;
    boolean isPlaced = !source.isEmpty() && !Frame.isInHeader(source);
    // The message of a fatal error is easily found in the source, and its frames are the
    // reporter's.
    Frame place =
        stack
            .culprit()
            .filter(any -> !isPlaced && !kind.equals(FailureKinds.FATAL_ERROR))
            .orElse(new Frame("", source));
    return new Headline(
        signature.tool(),
        kind,
        words,
        place.source(),
        place.name(),
        stack.hidesCalleeOf(place),
        pass);
  }

  private static String shortened(String message) {
    return message.length() > LONG_MESSAGE
        ? message.replaceFirst("(?<=[\\w>]\\.) [A-Z].*|^.* && (?=\"[^\"]+\"$)", "")
        : message;
  }

  private static String kindOf(Signature signature, String words) {
    return switch (signature.kind()) {
      case FailureKinds.SIGNAL -> signature.detail().isEmpty() ? "crash" : signature.detail();
      case FailureKinds.SCRIPT -> "a failure that a test script detects";
      case FailureKinds.ERROR ->
          words.isEmpty() ? signature.detail().replaceAll(".*\\(|\\)$", "") : "";
      default -> signature.kind();
    };
  }

  private static String wordsOfNoShape(Signature signature, String output) {
    return switch (signature.kind()) {
      case FailureKinds.SIGNAL, Signature.STACK_OVERFLOW, FailureKinds.SCRIPT -> "";
      case FailureKinds.WRONG_RESULT, FailureKinds.KERNEL_AT_FAULT, FailureKinds.NOT_COMPARED ->
          Output.linesWith(signature.kind() + ": ", output)
              .map(line -> line.text().replaceFirst("^.*?: ", ""))
              .findFirst()
              .orElse("");
      default ->
          Diagnosis.lineOfNoShape(signature, output)
              .map(line -> Masks.tidy(line.text()))
              .map(
                  line ->
                      line.replaceFirst(
                          "^\\S*" + Pattern.quote(signature.tool()) + "[-\\d.]*: ", ""))
              .orElse("");
    };
  }

  /** The same failure as the fault of a tool and, unless that is empty, of one of its passes. */
  public Headline blaming(String other, String itsPass) {
    return new Headline(
        other, kind, words, source, function, isCaller, itsPass.isEmpty() ? pass : itsPass);
  }

  /** The same or, if it names no function, placed as another run of the same failure is. */
  public Headline orPlacedAs(Headline other) {
    return function.isEmpty() && !other.function.isEmpty()
        ? new Headline(tool, kind, words, other.source, other.function, other.isCaller, pass)
        : this;
  }

  /** The same without the tool's message. */
  public Headline withoutWords() {
    return new Headline(
        tool, kind.isEmpty() ? FailureKinds.ERROR : kind, "", source, function, isCaller, pass);
  }

  /** The same, with all that it takes from the tool's output rewritten. */
  public Headline map(UnaryOperator<String> text) {
    return new Headline(
        tool,
        kind,
        text.apply(words),
        text.apply(source),
        text.apply(function),
        isCaller,
        text.apply(pass));
  }

  /** The line as plain text. */
  public String describe() {
    return tool + ": " + what(UnaryOperator.identity());
  }

  /** The line without the tool, and with its quotations marked. */
  public String what(UnaryOperator<String> quote) {
    BinaryOperator<String> part = (joint, text) -> text.isEmpty() ? "" : joint + quote.apply(text);
    return kind
        + part.apply(kind.isEmpty() ? "" : ": ", words)
        + part.apply(isCaller ? " in code called from " : " in ", function)
        + part.apply(" at ", source)
        + (pass.isEmpty() ? "" : " (pass " + quote.apply(pass) + ")");
  }
}
