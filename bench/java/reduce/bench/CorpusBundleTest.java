package reduce.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;
import reduce.workflow.stored.Report;

/** A real report against clspv, from its attachment to a bundle. */
@Tag("corpus")
class CorpusBundleTest {
  @Test
  void aReportersZipAndLongCommandEndWithTheFlagsThatMatter(@TempDir Path elsewhere)
      throws IOException {
    Shell reporter = new Shell(elsewhere);
    reporter.assumeClspv();
    reporter.ok("jar cMf a.zip -C $CORPUS/clspv-ir-bitcast-flags input.bc");
    reporter.ok(
        ". $CORPUS/clspv-ir-bitcast-flags/case.env; reduce a.zip -- ${COMMAND/@@/input.bc}");
    Report report = Report.in(elsewhere.resolve("a.repro"));
    assertThat(report.main().command().replace(" -o out.spv", ""))
        .isEqualTo("clspv -rewrite-packed-structs -x ir @@");
    assertThat(report.confirmed()).isTrue();
  }
}
