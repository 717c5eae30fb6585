package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import reduce.oracles.process.Scratch;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.Report;

/** The files of a bundle that are for others: each goes into the directory, and into repro.zip. */
final class PublishedFiles {
  static final String ZIP = "repro.zip";

  private final Map<String, byte[]> files = new LinkedHashMap<>();

  void add(String name, String text) {
    add(name, text.getBytes(UTF_8));
  }

  void add(String name, byte[] bytes) {
    files.put(name, bytes);
  }

  /** Leaves in an empty directory what the zip would. */
  void unpackIn(Path directory) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      put(directory.resolve(file.getKey()), file.getValue());
    }
  }

  Map<String, byte[]> all() {
    return Collections.unmodifiableMap(files);
  }

  /** Writes the zip, and beside it each file but the report, of which the user gets more. */
  void write(UserEdits edits, Scratch scratch, Listener listener) throws IOException {
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      if (file.getKey().equals(Report.FILE)) {
        continue;
      }
      String name = edits.placeFor(file.getKey(), file.getValue());
      if (!name.equals(file.getKey())) {
        listener.warning(
            "your %s is kept as it is; the new one is %s, and in %s"
                .formatted(file.getKey(), name, ZIP));
      }
      AtomicFiles.write(edits.directory().resolve(name), file.getValue());
      letRunIfScript(edits.directory().resolve(name), file.getValue());
    }
    AtomicFiles.write(edits.directory().resolve(ZIP), zipped(scratch));
  }

  /** The JDK's zip file system keeps a script executable, which its zip stream cannot. */
  private byte[] zipped(Scratch scratch) throws IOException {
    Path archive = scratch.newDirectory().resolve(ZIP);
    try (FileSystem zip =
        FileSystems.newFileSystem(
            archive, Map.of("create", true, "enablePosixFileAttributes", true))) {
      unpackIn(zip.getPath("/"));
    }
    return Files.readAllBytes(archive);
  }

  private static void put(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(FileNames.directoryOf(file));
    letRunIfScript(Files.write(file, bytes), bytes);
  }

  private static void letRunIfScript(Path file, byte[] bytes) throws IOException {
    if (file.toString().endsWith(".sh")
        || (bytes.length > 2 && bytes[0] == '#' && bytes[1] == '!')) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }
}
