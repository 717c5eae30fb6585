package reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.harness.Shell;

/** The archive, unpacked away from the checkout. */
class ReleaseIT {
  private static final Pattern OPTION = Pattern.compile("(?m)^  (?:-\\w,|   ) (--[a-z-]+)");

  @TempDir static Path directory;
  private static Shell shell;
  private static List<String> options;

  @BeforeAll
  static void unpack() {
    shell = new Shell(directory);
    shell.ok(
        """
        mkdir 'my tools' && tar xzf $ROOT/reducer-cli/target/reduce-*.tar.gz -C 'my tools' --strip-components 1
        ln -s 'my tools/bin/reduce' link
        """);
    options = options();
  }

  /** The Java that runs the tests, and every other one that the machine has from 17 on. */
  static Stream<String> javaHomes() {
    String others =
        new Shell(Shell.ROOT)
            .run(
                "grep -lE '^JAVA_VERSION=\"(1[7-9]|[2-9][0-9])' /usr/lib/jvm/*/release | xargs -r realpath | xargs -r dirname")
            .out();
    return Stream.concat(Stream.of(System.getProperty("java.home")), others.lines()).distinct();
  }

  @ParameterizedTest
  @MethodSource("javaHomes")
  void itReducesARealFailureThroughALink(String javaHome) {
    String reduce = Shell.FROM_SCRATCH ? "./link" : "REDUCE_TRAINING=off ./link --no-explain";
    Shell.Done done =
        shell.run(
            "rm -rf input.repro; JAVA_HOME=%s %s $CORPUS/ir-opaque/input.bc -- llvm-spirv-15 @@"
                .formatted(javaHome, reduce));
    assertThat(done.status()).as(done.err()).isZero();
    assertThat(done.err()).doesNotContainIgnoringCase("warning");
    assertThat(shell.read("input.repro/reduced.ll").lines()).hasSizeLessThan(15);
    assertThat(shell.run("input.repro/repro.sh").err()).contains("getNonOpaquePointerElementType");
  }

  @Test
  void theManPageHasEveryOption() {
    String page =
        shell.ok("MANWIDTH=200 man --warnings -l 'my tools/share/man/man1/reduce.1' 2>&1");
    assertThat(page).doesNotContain("warning:").contains(options);
  }

  @Test
  void theManualHasEveryOption() {
    assertThat(shell.read("my tools/share/doc/reduce/docs/guide/command-line.md"))
        .contains(options);
  }

  @Test
  void theShellCompletesAnOption() {
    String complete =
        "COMP_LINE='reduce triage --wri'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2; _complete_reduce";
    assertThat(
            shell.ok(
                ". 'my tools/share/bash-completion/completions/reduce'; "
                    + complete
                    + "; echo $COMPREPLY"))
        .isEqualTo("--write-jobs\n");
  }

  @ParameterizedTest
  @CsvSource({"reducer-core, reduce/engine/Shrinker", "oracles, reduce/oracles/spi/Tool"})
  void aLibraryComesWithSourcesAndJavadoc(String module, String type) {
    String jar = "$ROOT/" + module + "/target/" + module + "-*";
    assertThat(shell.ok("jar tf " + jar + "-sources.jar")).contains(type + ".java");
    assertThat(shell.ok("jar tf " + jar + "-javadoc.jar"))
        .contains(type + ".html")
        .doesNotContain("/passes/", "/process/");
  }

  /** The options in the left column of each command's help, whether or not they take a value. */
  private static List<String> options() {
    String help = shell.ok("for c in '' check triage doctor; do reduce $c --help; done");
    List<String> found =
        OPTION.matcher(help).results().map(row -> row.group(1)).distinct().toList();
    assertThat(found).contains("--oracle", "--keep-command", "--quiet");
    return found;
  }
}
