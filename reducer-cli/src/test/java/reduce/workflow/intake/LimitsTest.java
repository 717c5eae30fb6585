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
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.workflow.Workflow;

class LimitsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"../a.ll", "sub/../../a.ll", "..\\a.ll"})
  void anEntryOutsideItsDirectoryIsRejected(String name) throws IOException {
    assertUserError(zipOf(Stream.of(name)), "points outside its directory");
  }

  @Test
  void anAbsoluteEntryIsRejectedAndNotWritten() throws IOException {
    Path target = directory.resolve("written.ll");
    assertUserError(zipOf(Stream.of(target.toString())), "points outside its directory");
    assertThat(target).doesNotExist();
  }

  @Test
  void aLinkOutOfTheDirectoryIsRejected() {
    new Shell(directory).ok("ln -s ../../x.ll a.ll && tar cf a.tar a.ll");
    assertUserError(directory.resolve("a.tar"), "points outside its directory: a.ll");
  }

  @Test
  void tooManyEntriesAreRejected() throws IOException {
    assertUserError(
        zipOf(IntStream.rangeClosed(0, UnpackLimits.MOST_ENTRIES).mapToObj(n -> n + ".ll")),
        "more than 10000 entries");
  }

  @Test
  void tooManyLayersAreRejected() {
    new Shell(directory).ok("echo text >a; for i in $(seq 9); do gzip <a >b; mv b a; done");
    assertUserError(directory.resolve("a"), "more than 8 layers");
  }

  @Test
  void tooManyBytesAreRejected() {
    new Shell(directory).ok("truncate -s 1025M a.ll && tar cSf a.tar a.ll");
    assertUserError(directory.resolve("a.ll"), "more than 1024 MiB");
    assertUserError(directory.resolve("a.tar"), "more than 1024 MiB");
  }

  @Test
  void aStreamIsCutOffAtTheLimit() {
    UnpackLimits unpackLimits = new UnpackLimits("a.gz");
    assertThatThrownBy(
            () ->
                unpackLimits.copy(Files.newInputStream(Path.of("/dev/zero")), Path.of("/dev/null")))
        .hasMessageContaining("a.gz holds more than 1024 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip <a.txt", "jar cM a.txt", "tar cz a.txt"})
  void aCutOffArchiveIsSaidToBe(String pack) {
    new Shell(directory).ok("seq 9999 >a.txt; " + pack + " | head -c 2000 >cut");
    assertUserError(directory.resolve("cut"), "is it cut off");
  }

  private Path zipOf(Stream<String> names) throws IOException {
    Path archive = directory.resolve("a.zip");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      for (String name : names.toList()) {
        zip.putNextEntry(new ZipEntry(name));
        zip.write("declare void @f()\n".getBytes(UTF_8));
      }
    }
    return archive;
  }

  private static void assertUserError(Path file, String cause) {
    try (Host host = Hosts.real(file.getParent())) {
      assertThatThrownBy(() -> InputExtractor.of(host, Workflow.KINDS, file.toString()))
          .isInstanceOf(UserError.class)
          .hasMessageContaining(cause);
    }
  }
}
