package reduce.oracles.failure;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.oracles.spi.Complaint;

/** What LLVM's verifiers say of the IR or the machine code that a tool has made. */
final class VerifierReports implements BuiltInRecogniser {
  private static final Pattern MACHINE_CODE =
      Pattern.compile("\\*\\*\\* Bad machine code: (.*?)(?: \\*\\*\\*|$)");
  private static final Pattern BROKEN =
      Pattern.compile("(?:LLVM ERROR|error in backend): Broken (?:module|function) found");
  private static final Pattern TRANSLATED = Pattern.compile("^Fails to verify module: (.*)");

  private static final Pattern SENTENCE = Pattern.compile("^[!#']?[A-Za-z][\\w.'/-]*:? ");
  private static final Pattern NOT_A_COMPLAINT =
      Pattern.compile(
          "(?:warning|note|remark|error): |^\\S+: (?:assembly parsed| +; preds)"
              + "|^(?:define|declare|target|source_filename|attributes|module asm|uselistorder|In file included|Running|Invalidating|Skipping|Clearing|BISECT:) "
              + "|^\\S+ = ");
  private static final Pattern CARET = Pattern.compile("^[\\s~]*\\^[\\s~]*$");

  @Override
  public Optional<Finding> find(String output) {
    return Output.first(
            "Bad machine code",
            MACHINE_CODE,
            output,
            (line, match) ->
                line.says(
                    new Complaint(FailureKinds.BAD_MACHINE_CODE, Masks.mask(match.group(1))),
                    match.group(1)))
        .or(() -> Output.first(": Broken ", BROKEN, output, (line, match) -> above(line)))
        .or(
            () ->
                Output.first(
                    "Fails to verify",
                    TRANSLATED,
                    output,
                    (line, match) -> broken(match.group(1), line)));
  }

  /** The first sentence among some lines that is no warning, quoted source or dump of IR. */
  static Optional<Output.Line> firstComplaint(List<String> lines) {
    return IntStream.range(0, lines.size())
        .mapToObj(index -> new Output.Line(lines, index))
        .filter(line -> line.has(SENTENCE) && !line.has(NOT_A_COMPLAINT) && !line.next().has(CARET))
        .findFirst();
  }

  private static Finding above(Output.Line end) {
    return firstComplaint(end.all().subList(0, end.index()))
        .map(line -> broken(line.text(), line))
        .orElseGet(() -> broken("", end));
  }

  private static Finding broken(String complaint, Output.Line line) {
    return line.says(
        new Complaint(FailureKinds.BROKEN_MODULE, Masks.withoutIr(complaint)), complaint);
  }
}
