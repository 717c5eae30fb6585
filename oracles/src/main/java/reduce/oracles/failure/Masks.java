package reduce.oracles.failure;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out of a message what changes as the input shrinks. */
final class Masks {
  private static final Pattern QUOTED = Pattern.compile("(?<!\\w)(?:'[^'\\n]*'|\"[^\"\\n]*\")");
  private static final Pattern NAME =
      Pattern.compile("([%@!])(?!llvm\\.)(?:[-\\w.$]+|'_')|\\b_Z\\w+");
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w-])-?(?:0x\\p{XDigit}+|\\d+)\\b");
  private static final Pattern DIRECTORIES =
      Pattern.compile("(?<![^\\s(=])\\.{0,2}/(?:[^\\s/]*/)*+");
  private static final Pattern BLANKS = Pattern.compile("\\s+");
  private static final Pattern INSTRUCTION =
      Pattern.compile(
          "^\\s*(?:%\\S+ = (?:\\w*tail )?(\\w+)|(?:\\w*tail )?(store|call|br|switch|ret|fence|invoke|resume|indirectbr|callbr) )");
  private static final Pattern ADDRESS_SPACE = Pattern.compile("addrspace\\(\\d+\\)");
  private static final Pattern INTRINSIC = Pattern.compile("\\bllvm\\.[\\w.]+");
  private static final Pattern SHAPE_SUFFIX = Pattern.compile("(?<=\\.)(?:nx)?v\\d+(?=[a-z]+\\d)");
  private static final Pattern QUOTED_IR =
      Pattern.compile("\\s+(?:%\\S+ = |(?:store|call|br|ret) [\\w<]+ ).*");
  private static final int LONGEST = 300;

  private Masks() {}

  /** A message without its names, numbers and directories. */
  static String mask(String message) {
    return clipped(tidy(masked(message)));
  }

  /** The same, but for the parts that match a pattern. */
  static String mask(String message, Pattern kept) {
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (MatchResult part : kept.matcher(message).results().toList()) {
      text.append(masked(message.substring(from, part.start()))).append(part.group());
      from = part.end();
    }
    return clipped(tidy(text + masked(message.substring(from))));
  }

  /** A masked message, with only the opcode of an instruction at its end. */
  static String withoutIr(String message) {
    Matcher quoted = QUOTED_IR.matcher(message);
    if (!quoted.find()) {
      return mask(message);
    }
    String words = mask(message.substring(0, quoted.start()));
    return words + instruction(quoted.group()).map(opcode -> " (" + opcode + ")").orElse("");
  }

  /** A message on one line. */
  static String tidy(String message) {
    return BLANKS.matcher(message).replaceAll(" ").strip();
  }

  /** The opcode, address spaces and intrinsic of the instruction that a line quotes. */
  static Optional<String> instruction(String line) {
    Matcher opcode = INSTRUCTION.matcher(line);
    if (!opcode.find()) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>();
    parts.add(opcode.group(opcode.group(1) == null ? 2 : 1));
    intrinsic(line).ifPresent(parts::add);
    if (!parts.get(0).equals("call")) {
      ADDRESS_SPACE.matcher(line).results().map(MatchResult::group).distinct().forEach(parts::add);
    }
    return Optional.of(String.join(" ", parts));
  }

  /** The intrinsic that a text names, with its element types but not its vector lengths. */
  static Optional<String> intrinsic(String text) {
    return INTRINSIC
        .matcher(text)
        .results()
        .findFirst()
        .map(name -> SHAPE_SUFFIX.matcher(name.group()).replaceAll(""));
  }

  private static String masked(String message) {
    String text = QUOTED.matcher(message).replaceAll("'_'");
    text = NAME.matcher(DIRECTORIES.matcher(text).replaceAll("")).replaceAll("$1_");
    return NUMBER.matcher(text).replaceAll("N");
  }

  /** This comes last, or the cut would move with the length of the names before it. */
  private static String clipped(String message) {
    return message.substring(0, Math.min(message.length(), LONGEST)).strip();
  }
}
