package reduce.oracles.failure;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** What spirv-val and spirv-opt say of a module that breaks a rule or does not parse. */
final class ValidatorErrors implements BuiltInRecogniser {
  /** spirv-opt speaks of its flags in the same form. */
  private static final Pattern MARK =
      Pattern.compile(
          "^error: (?:line |\\S+\\.spv:|stdin:)?\\d+: "
              + "(?!--|Unknown flag|Invalid argument for --|Invalid spec constant value string|Invalid pairs of|\\S+ is not a valid flag)(.*)");

  private static final Pattern ID = Pattern.compile("'?\\d+\\[%[^]]*]'?");

  /** Numbers and quoted words without which two reasons would read the same. */
  private static final Pattern TELLING =
      Pattern.compile(
          "(?<=operand:? )\\d+(?=$|, if you)|(?<=operand: )\\d{10}(?= has)|(?<=mask component )\\d+"
              + "|(?<=Invalid opcode: |Invalid extended instruction number: )\\d+"
              + "|(?<=extended instruction import )'.*'"
              + "|Image '\\w+' (?:parameter to be|must be) \\d(?: or \\d)?|'[KMN]' mismatch"
              + "|\\d+-bit(?= (?:element|type) in | floats| floating point (?:type must|type requires an|encoding))");

  private static final Pattern OPCODE =
      Pattern.compile(
          "^\\s+(?:%\\S+ = )?(Op\\w+)(?:(?<=OpExtInst) \\S+ \\S+( \\w+)|(?<=OpSpecConstantOp) \\S+( \\w+))?");

  @Override
  public Optional<Finding> find(String output) {
    return Output.first(
        "error: ",
        MARK,
        output,
        (line, match) -> line.says(complaint(match.group(1), line), match.group(1)));
  }

  private static Complaint complaint(String message, Output.Line line) {
    String words = Masks.mask(ID.matcher(message).replaceAll("'_'"), TELLING);
    String opcode =
        line.all().stream()
            .skip(line.index() + 1L)
            .flatMap(text -> OPCODE.matcher(text).results())
            .findFirst()
            .map(
                found ->
                    found.group(1)
                        + Objects.toString(found.group(2), Objects.toString(found.group(3), "")))
            .map(name -> " (" + name + ")")
            .orElse("");
    return new Complaint(FailureKinds.INVALID_SPIRV, MessageNormaliser.of(words + opcode));
  }
}
