package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import reduce.workflow.files.FileNames;

/** The archive to attach, since GitHub refuses .ll, .bc and .cl. */
final class ReproZip {
  private ReproZip() {}

  /** The JDK's zip file system keeps a script executable, which its zip stream cannot. */
  static void write(Path archive, Map<String, byte[]> files) throws IOException {
    Files.deleteIfExists(archive);
    try (FileSystem zip =
        FileSystems.newFileSystem(
            archive, Map.of("create", true, "enablePosixFileAttributes", true))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Path entry = zip.getPath(file.getKey());
        Files.createDirectories(FileNames.folderOf(entry));
        Files.write(entry, file.getValue());
        if (file.getKey().endsWith(".sh")) {
          Files.setPosixFilePermissions(entry, ReproScript.PERMISSIONS);
        }
      }
    }
  }
}
