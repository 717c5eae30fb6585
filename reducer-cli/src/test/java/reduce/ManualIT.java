package reduce;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.harness.Shell;
import reduce.oracles.process.Child;

/** Runs the {@code sh} blocks of the manual, as a reader would, in a fresh clone. */
class ManualIT {
  private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```");

  /** Stands in for mvn. It takes the classes that are compiled already, and builds all the rest. */
  private static final String MAVEN_WITHOUT_JAVAC =
      """
      #!/bin/sh
      for module in reducer-core oracles reducer-cli; do
        mkdir -p $module/target && cp -R "$ROOT/$module/target/classes" $module/target
      done
      PATH=${PATH#*:} exec mvn -Dmaven.main.skip "$@"
      """;

  @TempDir static Path directory;
  private static Shell clone;

  /** The clone is of the files as they stand, committed or not. */
  @BeforeAll
  static void cloneTheProject() throws IOException {
    Child.writeProgram(
        Files.createDirectory(directory.resolve("bin")).resolve("mvn"),
        MAVEN_WITHOUT_JAVAC.getBytes(UTF_8));
    new Shell(directory)
        .ok(
            """
            set -e
            git init -q origin
            git -C origin --work-tree="$ROOT" add -A
            git -C origin -c user.name=test -c user.email=test@example.org commit -qm Snapshot
            git clone -q "file://$PWD/origin" 'a clone'
            """);
    clone = new Shell(directory.resolve("a clone"));
  }

  /**
   * All but {@code ./check}, which is what runs this test. The examples are reductions of full
   * size, so they are left to {@code bench/fresh-install}.
   */
  static Stream<String> commands() throws IOException {
    String manual =
        Files.readString(Shell.ROOT.resolve("README.md"))
            + (Shell.FROM_SCRATCH
                ? Files.readString(Shell.ROOT.resolve("examples/README.md"))
                : "");
    return SHELL_BLOCK
        .matcher(manual)
        .results()
        .map(block -> block.group(1).replaceAll("(?m)^\\./check\\b.*\n", ""))
        .filter(block -> !block.isBlank());
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandOfTheManualWorks(String block) {
    if (block.contains("clspv")) {
      clone.assumeClspv();
    }
    String shortcuts =
        Shell.FROM_SCRATCH ? "" : "export REDUCE_TRAINING=off PATH=\"${PWD%/*}/bin:$PATH\"\n";
    assertThat(clone.ok("set -e\n" + shortcuts + block)).isNotBlank();
    assertThat(clone.ok("git status --porcelain")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "translator-error, InvalidBitWidth",
    "validation-error, already a merge block",
    "clspv-unreachable, UNREACHABLE.*BitcastUtils",
    "kernel, OpVariable",
    "spirv, isTypeOpaque"
  })
  void theResultThatAnExampleShowsHasItsFailure(String example, String regex) {
    if (example.contains("clspv")) {
      clone.assumeClspv();
    }
    Shell.Done done =
        clone.run("reduce check --oracle '" + regex + "' examples/" + example + "/reduced.*");
    assertThat(done.out()).as(done.err()).contains("fails as asked");
  }
}
