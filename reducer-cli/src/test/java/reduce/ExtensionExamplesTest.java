package reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import reduce.harness.ScenarioTestBase;
import reduce.harness.Shell;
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
        new Shell(given.directory)
            .ok(
                "REDUCE_PLUGINS=llc.jar reduce --no-explain --oracle 'Cannot select' $ROOT/examples/plugin/ported.ll 2>&1");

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
    List<String> words =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            NO_LOGS,
            EXAMPLES.resolve("library/KeepMultiplication.java").toString(),
            MODULE);

    String output = given.shell(Command.of(words).toString());

    assertThat(output).contains("fmul").doesNotContain("workitem", "fadd");
  }
}
