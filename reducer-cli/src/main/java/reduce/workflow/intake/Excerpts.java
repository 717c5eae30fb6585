package reduce.workflow.intake;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the code in a text, which may be code itself, a log or a report. */
final class Excerpts {
  private static final Set<String> SOURCE_SUFFIXES =
      Set.of(".cl", ".clcpp", ".c", ".cc", ".cpp", ".cxx", ".i", ".ii", ".cu", ".hip", ".spvasm");
  private static final Pattern OPENCL =
      Pattern.compile(
          "\\b(?:__)?kernel\\s+(?:void|__attribute__)|\\b__(?:global|local|constant)\\b"
              + "|\\bglobal\\s[\\w ]{1,80}\\*|\\bget_global_id\\b");
  private static final Pattern DIAGNOSTIC = Pattern.compile(":\\d+:\\d+: (?:error|warning|note):");
  private static final Pattern SPIRV_ASSEMBLY = Pattern.compile("(?m)^ *OpMemoryModel ");
  private static final Set<String> SOURCE_LABELS = Set.of("c", "cl", "opencl", "cpp", "c++");

  private Excerpts() {}

  /**
   * The pieces of code in a text; none if it is no code that is known here.
   *
   * @param suffix the extension of the text's file. It only keeps a program's strings and comments
   *     from being taken for inputs
   */
  static List<Excerpt> in(String text, String suffix) {
    if (IrModules.opensWithIr(text)) {
      return IrModules.in(text);
    }
    if (SOURCE_SUFFIXES.contains(suffix) && !text.stripLeading().startsWith("```")) {
      return List.of(new Excerpt(1, text, suffix));
    }
    List<Excerpt> found = new ArrayList<>();
    if (Markdown.mayHaveCodeBlocks(text)) {
      for (Markdown.CodeBlock block : Markdown.codeBlocks(text)) {
        for (Excerpt excerpt : inPlainText(block.text(), SOURCE_LABELS.contains(block.label()))) {
          found.add(excerpt.movedDown(block.line() - 1));
        }
      }
    }
    return found.isEmpty() ? inPlainText(text, false) : found;
  }

  private static List<Excerpt> inPlainText(String text, boolean labelledAsSource) {
    List<Excerpt> modules = IrModules.in(text);
    if (!modules.isEmpty()) {
      return modules;
    }
    if (SPIRV_ASSEMBLY.matcher(text).find()) {
      return List.of(new Excerpt(1, text, ".spvasm"));
    }
    boolean isKernel =
        text.contains("{")
            && (labelledAsSource || OPENCL.matcher(text).find())
            && !DIAGNOSTIC.matcher(text).find();
    return isKernel ? List.of(new Excerpt(1, text, ".cl")) : List.of();
  }
}
