package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.WholeFiles;

/** The files of a bundle that are for others: each goes into the folder, and into repro.zip. */
final class Published {
  private final Path folder;
  private final Map<String, byte[]> files = new LinkedHashMap<>();

  Published(Path folder) {
    this.folder = folder;
  }

  void add(String name, String text) throws IOException {
    add(name, text.getBytes(UTF_8));
  }

  void add(String name, byte[] bytes) throws IOException {
    WholeFiles.write(folder.resolve(name), bytes);
    letRunIfScript(folder.resolve(name), bytes);
    files.put(name, bytes);
  }

  /** Writes the zip, and then the last file: a folder that has that one is whole. */
  List<String> finishWith(String name, String text) throws IOException {
    files.put(name, text.getBytes(UTF_8));
    writeZip(folder.resolve("repro.zip"));
    add(name, text);
    return List.copyOf(files.keySet());
  }

  /** The JDK's zip file system keeps a script executable, which its zip stream cannot. */
  private void writeZip(Path archive) throws IOException {
    Files.deleteIfExists(archive);
    try (FileSystem zip =
        FileSystems.newFileSystem(
            archive, Map.of("create", true, "enablePosixFileAttributes", true))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        Path entry = zip.getPath(file.getKey());
        Files.createDirectories(FileNames.folderOf(entry));
        letRunIfScript(Files.write(entry, file.getValue()), file.getValue());
      }
    }
  }

  private static void letRunIfScript(Path file, byte[] bytes) throws IOException {
    if (FileNames.suffix(file).equals(".sh")
        || (bytes.length > 2 && bytes[0] == '#' && bytes[1] == '!')) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }
}
