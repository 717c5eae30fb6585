package reduce.oracles.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of the IR that clang writes without optimising.
 *
 * @param result the name of its value; or empty
 * @param rest what follows the opcode, without the metadata
 * @param place its {@code , !dbg} attachment; or empty
 */
record Instruction(String result, String opcode, String rest, String place) {
  private static final Pattern LINE =
      Pattern.compile("  (?:(%\\S+) = )?(\\w+) (.*?)(?:(, !dbg !\\d+)|, ![\\w.]+ !\\d+)*");

  private static final String TYPE = "(<\\d+ x \\w+>|\\w+)";
  private static final Pattern OPERAND =
      Pattern.compile("(?:nsw |nuw |exact )*" + TYPE + "(?: noundef| signext| zeroext)* (.+)");

  private static final Pattern CALL =
      Pattern.compile("(?:.*? )??" + TYPE + " @([\\w.]+)\\((.*)\\).*");
  private static final Pattern MANGLED = Pattern.compile("_Z(\\d+)(.*)");

  /** A scalar or a vector. Of any other operand, only the two parts together make sense. */
  record Value(String type, String text) {
    int lanes() {
      return type.startsWith("<") ? Integer.parseInt(type.substring(1, type.indexOf(' '))) : 1;
    }

    String element() {
      return type.replaceAll("^<\\d+ x |>$", "");
    }

    boolean isFloating() {
      return element().matches("float|double") && !text.matches("(?:addrspace\\(\\d\\))?\\*.*");
    }

    @Override
    public String toString() {
      return (type + " " + text).strip();
    }
  }

  /**
   * A call of a function by its name.
   *
   * @param symbol the name in the IR
   * @param name the name in the source
   * @param isUnsigned whether the first parameter is an unsigned integer, or a vector of them
   */
  record Call(String type, String symbol, String name, boolean isUnsigned, List<Value> arguments) {}

  static Optional<Instruction> of(String line) {
    Matcher parts = LINE.matcher(line);
    return parts.matches()
        ? Optional.of(
            new Instruction(
                orEmpty(parts.group(1)), parts.group(2), parts.group(3), orEmpty(parts.group(4))))
        : Optional.empty();
  }

  private static String orEmpty(@Nullable String group) {
    return group == null ? "" : group;
  }

  /** The operands of an instruction that gives each its type. */
  List<Value> operands() {
    return split(rest).stream().map(Instruction::valueOf).toList();
  }

  /** The operands of a binary operator, which share a type. */
  List<Value> pair() {
    List<String> texts = split(rest);
    Value first = valueOf(texts.get(0));
    return List.of(first, new Value(first.type(), texts.get(1)));
  }

  Optional<Call> call() {
    Matcher call = CALL.matcher(rest);
    if (!opcode.equals("call") || !call.matches()) {
      return Optional.empty();
    }
    Matcher mangled = MANGLED.matcher(call.group(2));
    String tail = mangled.matches() ? mangled.group(2) : call.group(2);
    int length = mangled.matches() ? Integer.parseInt(mangled.group(1)) : tail.length();
    int end = Math.min(length, tail.length());
    return Optional.of(
        new Call(
            call.group(1),
            call.group(2),
            tail.substring(0, end),
            tail.substring(end).matches("(?:Dv\\d+_)?[htjm].*"),
            split(call.group(3)).stream().map(Instruction::valueOf).toList()));
  }

  private static Value valueOf(String operand) {
    Matcher parts = OPERAND.matcher(operand);
    return parts.matches() ? new Value(parts.group(1), parts.group(2)) : new Value("", operand);
  }

  /** The parts of a list, at the commas that are in no bracket. */
  static List<String> split(String list) {
    List<String> parts = new ArrayList<>();
    int depth = 0;
    int start = 0;
    for (int at = 0; at < list.length(); at++) {
      char sign = list.charAt(at);
      depth += "([{<".indexOf(sign) >= 0 ? 1 : ")]}>".indexOf(sign) >= 0 ? -1 : 0;
      if (sign == ',' && depth == 0) {
        parts.add(list.substring(start, at).strip());
        start = at + 1;
      }
    }
    if (!list.isBlank()) {
      parts.add(list.substring(start).strip());
    }
    return parts;
  }
}
