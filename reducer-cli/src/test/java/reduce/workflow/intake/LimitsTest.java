package reduce.workflow.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Hosts;
import reduce.harness.Shell;
import reduce.oracles.Refusal;
import reduce.oracles.host.Host;
import reduce.workflow.Workflow;

class LimitsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"../a.ll", "sub/../../a.ll", "..\\a.ll"})
  void anEntryOutsideItsFolderIsRefused(String name) throws IOException {
    assertRefused(zipOf(Stream.of(name)), "points outside its folder");
  }

  @Test
  void anAbsoluteEntryIsRefusedAndNotWritten() throws IOException {
    Path target = folder.resolve("written.ll");
    assertRefused(zipOf(Stream.of(target.toString())), "points outside its folder");
    assertThat(target).doesNotExist();
  }

  @Test
  void aLinkOutOfTheFolderIsRefused() {
    new Shell(folder).ok("ln -s ../../x.ll a.ll && tar cf a.tar a.ll");
    assertRefused(folder.resolve("a.tar"), "points outside its folder: a.ll");
  }

  @Test
  void tooManyEntriesAreRefused() throws IOException {
    assertRefused(
        zipOf(IntStream.rangeClosed(0, Allowance.MOST_ENTRIES).mapToObj(n -> n + ".ll")),
        "more than 10000 entries");
  }

  @Test
  void tooManyLayersAreRefused() {
    new Shell(folder).ok("echo text >a; for i in $(seq 9); do gzip <a >b; mv b a; done");
    assertRefused(folder.resolve("a"), "more than 8 layers");
  }

  @Test
  void tooManyBytesAreRefused() {
    new Shell(folder).ok("truncate -s 1025M a.ll && tar cSf a.tar a.ll");
    assertRefused(folder.resolve("a.ll"), "more than 1024 MiB");
    assertRefused(folder.resolve("a.tar"), "more than 1024 MiB");
  }

  @Test
  void aStreamIsCutOffAtTheLimit() {
    Allowance allowance = new Allowance("a.gz");
    assertThatThrownBy(
            () -> allowance.copy(Files.newInputStream(Path.of("/dev/zero")), Path.of("/dev/null")))
        .hasMessageContaining("a.gz holds more than 1024 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip <a.txt", "jar cM a.txt", "tar cz a.txt"})
  void aCutOffArchiveIsSaidToBe(String pack) {
    new Shell(folder).ok("seq 9999 >a.txt; " + pack + " | head -c 2000 >cut");
    assertRefused(folder.resolve("cut"), "is it cut off");
  }

  private Path zipOf(Stream<String> names) throws IOException {
    Path archive = folder.resolve("a.zip");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      for (String name : names.toList()) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write("declare void @f()\n".getBytes(UTF_8));
      }
    }
    return archive;
  }

  private static void assertRefused(Path file, String cause) {
    try (Host host = Hosts.real(file.getParent())) {
      assertThatThrownBy(() -> Intake.of(host, Workflow.KINDS, file.toString()))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining(cause);
    }
  }
}
