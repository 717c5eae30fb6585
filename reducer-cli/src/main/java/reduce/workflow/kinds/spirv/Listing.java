package reduce.workflow.kinds.spirv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.InputKind;

/** Finds the assembly among the lines of a log. */
final class Listing {
  private static final Pattern INSTRUCTION =
      Pattern.compile("\\s*(?:%\\S+\\s*=\\s*)?(?:Op[A-Z]|!\\w).*", Pattern.DOTALL);
  private static final Pattern COMMENT = Pattern.compile("\\s*(?:;.*)?", Pattern.DOTALL);

  private Listing() {}

  /** The run of instructions around the memory model, with the comments that lead up to it. */
  static Excerpt in(String text, InputKind kind) {
    List<String> lines = text.lines().toList();
    int first =
        IntStream.range(0, lines.size())
            .filter(at -> lines.get(at).strip().startsWith("OpMemoryModel "))
            .findFirst()
            .orElseThrow();
    int end = first;
    while (first > 0 && isAssembly(lines.get(first - 1))) {
      first--;
    }
    // A string may hold whole lines of source.
    for (boolean isInString = false;
        end < lines.size() && (isInString || isAssembly(lines.get(end)));
        end++) {
      if (isInString || !COMMENT.matcher(lines.get(end)).matches()) {
        isInString ^= lines.get(end).replaceAll("\\\\.|[^\"]", "").length() % 2 == 1;
      }
    }
    boolean isWhole = first == 0 && end == lines.size();
    return new Excerpt(
        kind,
        first + 1,
        isWhole ? text : String.join("\n", lines.subList(first, end)) + "\n",
        kind.suffixes().get(0));
  }

  private static boolean isAssembly(String line) {
    return INSTRUCTION.matcher(line).matches() || COMMENT.matcher(line).matches();
  }
}
