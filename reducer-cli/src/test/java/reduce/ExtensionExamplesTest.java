package reduce;

import reduce.harness.Scenario;
import reduce.harness.ScenarioTestBase;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.shell.Command;

/** The plug-in and the library program in examples/. */
@Tag("slow")
class ExtensionExamplesTest extends ScenarioTestBase {
  private static final Path EXAMPLES = Path.of(System.getProperty("reduce.root"), "examples");
  private static final String MODULE = EXAMPLES.resolve("plugin/ported.ll").toString();

  private static final String NO_LOGS =
      "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider";

  private static void tool(String name, Object... words) {
    String[] arguments = Stream.of(words).map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private String run(List<String> words) throws Exception {
    return given.shell(Command.of(words).toString());
  }

  @Test
  void aPlugInFromAJarFindsItsTool() throws Exception {
    Path classes = given.directory.resolve("classes");
    Path jar = given.directory.resolve("llc.jar");
    tool(
        "javac",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes,
        EXAMPLES.resolve("plugin/Llc.java"));
    tool("jar", "cf", jar, "-C", classes, ".", "-C", EXAMPLES.resolve("plugin"), "META-INF");

    String output =
        run(
            Scenario.java(
                jar.toString(), "reduce.commands.Main", "--oracle", "Cannot select", MODULE));

    assertThat(output).contains("llc: fatal error: Cannot select: llvm.amdgcn.workitem.id.x");
    assertThat(given.directory.resolve("ported.repro/reduced.ll"))
        .content()
        .contains("workitem")
        .doesNotContain("fmul");
    assertThat(given.directory.resolve("ported.repro/ISSUE.md"))
        .content()
        .contains("llvm/llvm-project/issues");
  }

  @Test
  void theEngineWorksAsALibrary() throws Exception {
    String output =
        run(
            Scenario.java(
                "",
                NO_LOGS,
                EXAMPLES.resolve("library/KeepMultiplication.java").toString(),
                MODULE));

    assertThat(output).contains("fmul").doesNotContain("workitem", "fadd");
  }
}
