package reduce.oracles.failure;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** {@code llvm_unreachable}, with its message on the line before and perhaps IR before that. */
final class Unreachables implements BuiltInRecogniser {
  private static final Pattern MARK = Pattern.compile("UNREACHABLE executed(?: at (.+:\\d+))?!");

  /** The sentence at the end of a line, where an instruction was printed with no line break. */
  private static final Pattern GLUED_MESSAGE = Pattern.compile("[A-Z][a-z]+[^%@]*$");

  /** The same after a name, which may have capitals of its own. */
  private static final Pattern GLUED_TO_NAME =
      Pattern.compile("[%@].*(Un(?:supported|handled|expected) [^%@]*)$");

  /** Types that were printed before the sentence, with no line break. */
  private static final Pattern GLUED_TYPES =
      Pattern.compile("^(?:i\\d+|half|float|double|ptr|[<\\[{].*[>\\]}])+(?=[A-Z][a-z])");

  private static final Pattern STRING_CONSTANT = Pattern.compile(" c\"[^\"]*\" ?");
  private static final Pattern LABELLED_INSTRUCTION =
      Pattern.compile("^[A-Z][\\w' ?.]*:? (  \\S.*)");
  private static final Pattern SOURCE_TYPE =
      Pattern.compile("lacks support for QualType: .*?(\\^|\\b(?:pipe|_BitInt|_Complex)\\b)");
  private static final Pattern DECLARATION = Pattern.compile("^declare .*?@\"?([^\\s\"(]+)\"?\\(");
  private static final Pattern OVERLOAD_SUFFIX =
      Pattern.compile("(?:\\.(?:(?:nx)?v\\d+)?(?:[ifp]|bf)\\d\\w*)+$");
  private static final Pattern COMPILERS_OWN = Pattern.compile("^(?:llvm|spirv|clspv)\\.");

  @Override
  public Optional<Finding> find(String output) {
    return Output.first("UNREACHABLE executed", MARK, output, Unreachables::finding);
  }

  private static Finding finding(Output.Line line, MatchResult match) {
    // A build that leaves out the location leaves out the message too.
    if (match.group(1) == null) {
      return line.says(new Complaint(FailureKinds.UNREACHABLE, ""), "");
    }
    Output.Line above = line.previous();
    return above.says(
        new Complaint(FailureKinds.UNREACHABLE, message(above, Masks::mask), match.group(1)),
        message(above, words -> GLUED_TYPES.matcher(words).replaceFirst("")));
  }

  private static String message(Output.Line line, UnaryOperator<String> mask) {
    Optional<String> glued = Masks.instruction(line.text());
    String words =
        line.match(GLUED_TO_NAME)
            .map(found -> found.group(1))
            .orElseGet(
                () ->
                    glued.isEmpty()
                        ? line.text()
                        : line.match(GLUED_MESSAGE).map(MatchResult::group).orElse(""));
    // The bytes of a printed constant are the input's own, and must be free to shrink.
    words = STRING_CONSTANT.matcher(words).replaceAll(" ");
    Optional<String> quoted = glued.or(() -> subject(line.previous()));
    return Masks.tidy(mask.apply(words) + quoted.map(subject -> " (" + subject + ")").orElse(""));
  }

  /** What the tool printed just before it gave up. */
  private static Optional<String> subject(Output.Line line) {
    return Masks.instruction(line.text())
        .or(() -> line.match(DECLARATION).map(declared -> function(declared.group(1))))
        .or(() -> line.match(SOURCE_TYPE).map(type -> "on " + type.group(1).replace("^", "block")))
        .or(
            () ->
                line.match(LABELLED_INSTRUCTION)
                    .flatMap(labelled -> Masks.instruction(labelled.group(1)))
                    .map(opcode -> "on " + opcode));
  }

  /** A mangled name may be a built-in function's; any other is the input's own, and may change. */
  private static String function(String symbol) {
    String name = Symbols.functionName(symbol);
    if (COMPILERS_OWN.matcher(name).find()) {
      return "calls " + OVERLOAD_SUFFIX.matcher(name).replaceAll("").replaceAll("\\.\\d.*", "");
    }
    return "undefined " + (name.equals(symbol) ? "function" : name);
  }
}
