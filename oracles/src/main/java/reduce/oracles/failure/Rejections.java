package reduce.oracles.failure;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Complaint;

/** A tool that turns its input down: a bad candidate, and no bug. */
final class Rejections implements BuiltInRecogniser {
  /** The verifier's complaint stands beside these. */
  private static final List<String> BROKEN =
      List.of(
          "input module is broken",
          "input module cannot be verified",
          "does not verify as correct");

  private static final List<String> UNREADABLE =
      List.of(
          "Invalid bitcode signature",
          "Reader: 'LLVM",
          "Fails to open input file",
          "file too small to contain bitcode header",
          "file doesn't start with bitcode header",
          "Can't translate, file is empty",
          "Invalid SPIR-V magic number",
          "Invalid SPIR-V binary:",
          "Module has incomplete header",
          "file size should be a multiple of");

  /** In turn: clang's verifier, IR text, the same from a pipe, bitcode, and spirv-as. */
  private static final Pattern DOES_NOT_PARSE =
      Pattern.compile(
          "(?:error: (?=invalid LLVM IR input)"
              + "|\\.(?:ll|bc):\\d+:\\d+: error: "
              + "|^\\S+: <stdin>:\\d+:\\d+: error: |: error: \\S+: <stdin>:\\d+:\\d+: error: "
              + "|\\.bc: error: (?!Could not open)"
              + "|^error: \\d+: \\d+: )(.*)");

  /** What LLVM's bitcode reader says, where the tool does not add the file's name. */
  private static final Pattern BAD_BITCODE =
      Pattern.compile(
          "^(?:error: )?((?:can't skip to bit|Malformed block|Invalid record|Invalid abbrev|Unexpected end of file reading).*)");

  @Override
  public Optional<Finding> find(String output) {
    return Stream.concat(BROKEN.stream(), UNREADABLE.stream())
        .flatMap(phrase -> Output.linesWith(phrase, output).map(line -> rejection(phrase, line)))
        .findFirst()
        .or(() -> unparsed("error: ", DOES_NOT_PARSE, output))
        .or(() -> unparsed(" ", BAD_BITCODE, output));
  }

  private static Optional<Finding> unparsed(String words, Pattern mark, String output) {
    return Output.first(
        words,
        mark,
        output,
        (line, match) -> rejection(Masks.mask(match.group(1)), line.text(), line));
  }

  private static Finding rejection(String phrase, Output.Line line) {
    Optional<String> complaint =
        BROKEN.contains(phrase)
            ? VerifierReports.firstComplaint(line.all()).map(Output.Line::text)
            : Optional.empty();
    String words = phrase.startsWith("Reader") ? "bitcode that it cannot read" : phrase;
    return rejection(
        words + complaint.map(text -> ": " + Masks.withoutIr(text)).orElse(""),
        complaint.map(text -> phrase + ": " + text).orElse(line.text()),
        line);
  }

  private static Finding rejection(String words, String ownWords, Output.Line line) {
    return line.says(new Complaint(FailureKinds.REJECTION, words), ownWords);
  }
}
