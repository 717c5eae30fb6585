package reduce;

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

/** Runs the {@code sh} blocks of the manual, as a reader would, in a fresh clone. */
class ManualIT {
  private static final Pattern SHELL_BLOCK = Pattern.compile("(?ms)^```sh\n(.*?)^```");

  @TempDir static Path directory;
  private static Shell clone;

  /** The clone is of the files as they stand, committed or not. */
  @BeforeAll
  static void cloneTheProject() {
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

  /** All but {@code ./check}, which is what runs this test. */
  static Stream<String> commands() throws IOException {
    String manual =
        Files.readString(Shell.ROOT.resolve("README.md"))
            + Files.readString(Shell.ROOT.resolve("examples/README.md"));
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
    assertThat(clone.ok("set -e\n" + block)).isNotBlank();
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
