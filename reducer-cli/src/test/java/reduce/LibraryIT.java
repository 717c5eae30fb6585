package reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.harness.Shell;

/** The jars, as another project gets them. */
class LibraryIT {
  @TempDir Path directory;

  /** The test's repository borrows the user's downloads, and leaves nothing of ours among them. */
  @Test
  void aMavenProjectBuildsAgainstTheInstalledJars() {
    String result =
        new Shell(directory)
            .ok(
                """
                set -e
                mkdir repository source
                trap "rm -r '$PWD/repository'" EXIT
                find ~/.m2/repository -mindepth 1 -maxdepth 1 ! -name reduce -exec ln -s -t repository {} +
                export MAVEN_OPTS="-Dmaven.repo.local=$PWD/repository -XX:TieredStopAtLevel=1"
                tar c -C "$ROOT" --exclude target --exclude .git . | tar x -C source
                mkdir source/reducer-core/target
                cp -R "$ROOT/reducer-core/target/classes" source/reducer-core/target
                (cd source && mvn -B -q -Dquick -Dmaven.{main,test}.skip -pl reducer-core -am install) >&2
                mv source/examples/library source/examples/plugin/ported.ll . && rm -r source
                cd library && mvn -B -q compile exec:java -Dexec.args=../ported.ll
                """);
    assertThat(result).contains("fmul").doesNotContain("workitem", "fadd");
  }

  @ParameterizedTest
  @CsvSource({
    "reducer-core, reduce.engine reduce.llvm reduce.llvm.edit reduce.llvm.model reduce.opencl reduce.opencl.edit reduce.text",
    "oracles, reduce.oracles.spi"
  })
  void onlyThePublicApiIsExported(String module, String packages) {
    String exports =
        "jar --describe-module --file $ROOT/reducer-cli/target/lib/"
            + module
            + ".jar | sed -n 's/^exports //p'";
    assertThat(new Shell(directory).ok(exports).lines())
        .containsExactlyInAnyOrder(packages.split(" "));
  }
}
