package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** What ptxas says of a line of its input. */
final class PtxErrors implements BuiltInRecogniser {
  private static final Pattern MARK =
      Pattern.compile("^ptxas .*, line \\d+; (?:error|fatal) *: (.*)");

  /** A modifier, or the name of an instruction, is the assembler's word and not the input's. */
  private static final Pattern OWN_WORD = Pattern.compile("'\\.\\w+'|(?<=nstruction )'[\\w.]+'");

  @Override
  public Optional<Finding> find(String output) {
    return Output.first(
        "ptxas ",
        MARK,
        output,
        (line, match) ->
            line.says(
                new Complaint(FailureKinds.INVALID_PTX, Masks.mask(match.group(1), OWN_WORD)),
                match.group(1)));
  }
}
