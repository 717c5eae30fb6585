package reduce.spirv.passes;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.SyntaxException;
import reduce.spirv.Tools;
import reduce.spirv.binary.Bytes;
import reduce.spirv.edit.Change;
import reduce.spirv.edit.Editor;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.Assembler;
import reduce.spirv.text.Printer;

/**
 * Applies each edit of a pass alone, has spirv-val check the results, and compares them as diffs.
 * Ids keep the names of the input, and a new one is called {@code %new}.
 */
final class EditAssert {
  private static final Pattern ID = Pattern.compile("%\\w+");

  private final List<String> diffs;

  private EditAssert(List<String> diffs) {
    this.diffs = diffs;
  }

  static EditAssert assertEdits(SpirvPass pass, String text) {
    SpirvModule module = parse(text);
    assertThat(Tools.complaints(Bytes.write(module), "spv1.6")).as("the input").isEmpty();
    // The ids of the text, in the order of its words.
    List<String> names =
        ID.matcher(
                text.replaceAll(
                    "(%\\w+) = (Op(?!Type|Label|String|ExtInstImport)\\w+) (%\\w+)", "$2 $3 $1"))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    List<String> diffs = new ArrayList<>();
    for (Edit<Change> edit : pass.edits(module).toList()) {
      SpirvModule result = Editor.apply(module, List.of(edit.change())).orElse(null);
      if (result != null) {
        diffs.add(diff(lines(module, names), lines(result, names)));
        assertThat(Tools.complaints(Bytes.write(result), "spv1.6")).as(diffs.toString()).isEmpty();
      }
    }
    return new EditAssert(diffs);
  }

  /** A kernel library with some types, further declarations and then code. */
  static String kernel(String annotations, String rest) {
    return """
        OpCapability Addresses
        OpCapability Kernel
        OpCapability Linkage
        OpMemoryModel Physical32 OpenCL
        """
        + annotations
        + "\n%void = OpTypeVoid\n%fn = OpTypeFunction %void\n"
        + rest;
  }

  /** A vertex shader whose entry point is %main. */
  static String shader(String annotations, String rest) {
    return """
        OpCapability Shader
        OpMemoryModel Logical GLSL450
        OpEntryPoint Vertex %main "main"
        """
        + annotations
        + "\n%void = OpTypeVoid\n%fn = OpTypeFunction %void\n"
        + rest;
  }

  /** The function %main, from its first block's instructions on. */
  static String main(String blocks) {
    return "%main = OpFunction %void None %fn\n%entry = OpLabel\n" + blocks + "\nOpFunctionEnd\n";
  }

  void yieldExactly(String... expected) {
    assertThat(diffs).containsExactlyElementsOf(Stream.of(expected).map(String::strip).toList());
  }

  EditAssert include(String expected) {
    assertThat(diffs).contains(expected.strip());
    return this;
  }

  void yieldNothing() {
    assertThat(diffs).isEmpty();
  }

  private static SpirvModule parse(String text) {
    try {
      return Assembler.parse("; Version: 1.3\n" + text);
    } catch (SyntaxException e) {
      throw new AssertionError(e);
    }
  }

  private static List<String> lines(SpirvModule module, List<String> names) {
    // With a loose bound, ids print as numbers.
    String text =
        Printer.print(new SpirvModule(module.header().withBound(0), module.instructions()));
    return ID.matcher(text)
        .replaceAll(id -> name(Integer.parseInt(id.group().substring(1)), names))
        .lines()
        .filter(line -> !line.startsWith(";"))
        .map(String::strip)
        .toList();
  }

  private static String name(int id, List<String> names) {
    return id <= names.size() ? names.get(id - 1) : "%new";
  }

  private static String diff(List<String> before, List<String> after) {
    return Stream.concat(only(before, after, "- "), only(after, before, "+ "))
        .collect(joining("\n"));
  }

  private static Stream<String> only(List<String> these, List<String> others, String sign) {
    List<String> unmatched = new ArrayList<>(others);
    return these.stream().filter(line -> !unmatched.remove(line)).map(line -> sign + line);
  }
}
