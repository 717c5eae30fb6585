package reduce.oracles.failure;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** What spirv-val says of a module that breaks a rule or does not parse. */
final class ValidatorErrors implements Recogniser {
  private static final Pattern MARK = Pattern.compile("^error: (?:line )?\\d+: (.*)");
  private static final Pattern ID = Pattern.compile("'?\\d+\\[%[^]]*]'?");
  private static final Pattern BAD_OPERAND = Pattern.compile("operand:? (\\d+)$");
  private static final Pattern OPCODE =
      Pattern.compile(
          "^\\s+(?:%\\S+ = )?(Op\\w+)(?:(?<=OpExtInst) \\S+ \\S+( \\w+)|(?<=OpSpecConstantOp) \\S+( \\w+))?");

  @Override
  public Optional<Complaint> recognise(String output) {
    return Output.first("error: ", MARK, output, (line, match) -> complaint(match.group(1), line));
  }

  private static Complaint complaint(String message, Output.Line line) {
    String words = Masks.mask(ID.matcher(message).replaceAll("'_'"));
    Matcher operand = BAD_OPERAND.matcher(message);
    if (operand.find() && words.endsWith("N")) {
      words = words.substring(0, words.length() - 1) + operand.group(1);
    }
    String opcode =
        line.all().stream()
            .skip(line.index() + 1L)
            .flatMap(text -> OPCODE.matcher(text).results())
            .findFirst()
            .map(
                found ->
                    " ("
                        + found.group(1)
                        + Objects.toString(found.group(2), Objects.toString(found.group(3), ""))
                        + ")")
            .orElse("");
    return new Complaint("invalid SPIR-V", words + opcode);
  }
}
