package reduce.workflow.kinds.text;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The file suffix for a block of Markdown in a language that is reduced as plain text. */
final class BlockLabels {
  /** Any other label is its own suffix. */
  private static final Map<String, String> SUFFIXES =
      Map.ofEntries(
          entry("c++", ".cpp"),
          entry("sycl", ".cpp"),
          entry("cuda", ".cu"),
          entry("msl", ".metal"),
          entry("objc", ".m"),
          entry("objective-c", ".m"),
          entry("c#", ".cs"),
          entry("csharp", ".cs"),
          entry("rust", ".rs"),
          entry("python", ".py"),
          entry("julia", ".jl"),
          entry("fortran", ".f90"),
          entry("javascript", ".js"),
          entry("typescript", ".ts"),
          entry("haskell", ".hs"),
          entry("ruby", ".rb"),
          entry("kotlin", ".kt"),
          entry("tablegen", ".td"),
          entry("asm", ".s"),
          entry("assembly", ".s"));

  private static final Pattern NOT_CODE =
      Pattern.compile(
          "(?:ba|z|power)?sh(?:ell)?(?:-?session)?|console|terminal|cmd|bat|output|log|gdb|diff|patch|md|markdown");
  private static final Set<String> NO_LANGUAGE =
      Set.of("", "text", "txt", "plain", "plaintext", "none");
  private static final Pattern TOOL_OUTPUT =
      Pattern.compile(
          "(?m)(?:^|: )(?:fatal error|error|warning|ERROR|LLVM ERROR):|Stack dump:|Assertion .* failed|^UNREACHABLE|^Segmentation fault|\\(core dumped\\)|^ *#\\d+ +0x");

  private BlockLabels() {}

  /** Nothing for a block of commands, or of what they printed. */
  static Optional<String> suffixOf(String label, String code) {
    if (code.isBlank() || NOT_CODE.matcher(label).matches()) {
      return Optional.empty();
    } else if (NO_LANGUAGE.contains(label)) {
      return Optional.of(".txt").filter(any -> !TOOL_OUTPUT.matcher(code).find());
    } else if (label.equals("glsl")) {
      return Optional.of(stageOf(code));
    }
    return Optional.of(
        SUFFIXES.getOrDefault(label, label.matches("\\w{1,12}") ? "." + label : ".txt"));
  }

  /** glslang and glslc take the stage of a shader from its suffix. */
  private static String stageOf(String glsl) {
    if (glsl.matches("(?s).*(?:local_size_|gl_\\w+InvocationI|gl_WorkGroup).*")) {
      return ".comp";
    } else if (glsl.contains("EmitVertex")) {
      return ".geom";
    }
    return glsl.contains("gl_Position") ? ".vert" : ".frag";
  }
}
