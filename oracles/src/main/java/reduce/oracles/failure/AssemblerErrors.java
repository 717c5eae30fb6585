package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** What an assembler says of a line of its input. */
final class AssemblerErrors implements BuiltInRecogniser {
  private static final Pattern PTXAS =
      Pattern.compile("^ptxas .*, line \\d+; (?:error|fatal) *: (.*)");

  /** GNU as, and LLVM's own assembler. */
  private static final Pattern OTHERS =
      Pattern.compile("^(?:\\S+\\.s|\\{standard input}):\\d+:(?:\\d+:)? [Ee]rror: (.*)");

  /** A modifier, or the name of an instruction, is the assembler's word and not the input's. */
  private static final Pattern OWN_WORD = Pattern.compile("'\\.\\w+'|(?<=nstruction )'[\\w.]+'");

  @Override
  public Optional<Finding> find(String output) {
    return find("ptxas ", PTXAS, FailureKinds.INVALID_PTX, output)
        .or(() -> find("rror: ", OTHERS, FailureKinds.INVALID_ASSEMBLY, output));
  }

  private static Optional<Finding> find(String hint, Pattern mark, String kind, String output) {
    return Output.first(
        hint,
        mark,
        output,
        (line, match) -> {
          String words = match.group(1);
          return line.says(
              new Complaint(kind, Masks.mask(words.replace('`', '\''), OWN_WORD)), words);
        });
  }
}
