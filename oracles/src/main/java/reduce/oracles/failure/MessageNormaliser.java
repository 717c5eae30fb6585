package reduce.oracles.failure;

import java.util.List;
import java.util.regex.Pattern;

/** Takes out of a masked message the place where a cause was met, so that one cause is one bug. */
final class MessageNormaliser {
  private record Rule(Pattern pattern, String cause) {
    Rule(String regex, String cause) {
      this(Pattern.compile(regex), cause);
    }
  }

  private static final String QUOTED_OPCODE = "(?: \\(Op[\\w ]+\\))?$";

  private static final List<Rule> RULES =
      List.of(
          // The validator puts the opcode first in the rules that a whole family shares.
          new Rule("^(\\[VUID\\S+ )?(\\w+): (.*) \\(Op\\2\\)$", "$1$3"),
          // No shader may declare Addresses or Kernel, so there the instruction is the fault.
          new Rule(
              "^(Opcode|Operand)(?: N of)? \\w+ (requires one of these capabilities:(?!.*\\b(?:Addresses|Kernel)\\b).*?)"
                  + QUOTED_OPCODE,
              "$1 $2"),
          new Rule(
              "^\\w+ (requires one of the following extensions:.*?)" + QUOTED_OPCODE, "Opcode $1"),
          // The instruction that is quoted here is only the decoration's target.
          new Rule(
              "^(.*(?:decorated with \\w+ multiple times|decoration can be applied only to).*?)"
                  + QUOTED_OPCODE,
              "$1"),
          // Any instruction of a body may be the first to use a value that comes too late.
          new Rule(
              "(has not been defined) \\(Op(?!ExtInst|SpecConstant|Constant|Type|Variable|Function\\)|Phi|\\w*Decorat)\\w+\\)$",
              "$1 (in a body)"),
          new Rule("\\(Linkage name: [^)]*\\)", "(Linkage name: _)"),
          new Rule("^.*: (the builtin requires the following)", "$1"));

  private MessageNormaliser() {}

  static String of(String detail) {
    String cause = detail;
    for (Rule rule : RULES) {
      cause = rule.pattern().matcher(cause).replaceFirst(rule.cause());
    }
    return cause;
  }
}
