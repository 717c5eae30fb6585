package reduce.workflow.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.stored.Report;

/** Finds bundles as people keep them: as directories, or as the repro.zip from a report. */
public final class Bundles {
  /** Every release has put these at the top of its zip. */
  private static final List<String> IN_EVERY_ZIP = List.of(Report.FILE, "repro.sh", "ISSUE.md");

  private Bundles() {}

  /** Whether a path is a bundle's directory or zip, under any name. */
  public static boolean isOne(Path path) {
    return Files.isDirectory(path) ? Files.exists(path.resolve(Report.FILE)) : isZipped(path);
  }

  private static boolean isZipped(Path file) {
    // A pipe can be read only once.
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return IN_EVERY_ZIP.stream().allMatch(name -> zip.getEntry(name) != null);
    } catch (IOException noZip) {
      return false;
    }
  }

  /** The bundles in a directory, but for hidden ones; or the directory, if it is one. */
  public static List<Path> in(Path directory) throws IOException {
    if (isOne(directory)) {
      return List.of(directory);
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .filter(entry -> !FileNames.name(entry).startsWith(".") && isOne(entry))
          .sorted()
          .toList();
    }
  }

  /**
   * A bundle's directory. That of a zip lasts as long as the host.
   *
   * @throws UserError if a zip is past the limits on an input, or points outside its directory
   */
  public static Path open(Host host, InputKinds kinds, Path bundle) throws IOException {
    if (!isZipped(host.directory().resolve(bundle))) {
      return bundle;
    }
    Path directory = host.scratch().newDirectory().resolve(FileNames.name(bundle));
    try (InputExtractor extractor = InputExtractor.of(host, kinds, bundle.toString())) {
      Files.move(
          extractor
              .archiveRoot()
              .orElseThrow(() -> UserError.badInput(bundle + " does not start as a zip does")),
          directory);
    }
    letScriptsRun(directory);
    return directory;
  }

  /** Unpacking keeps no modes, and a carried file of any name may be the command's program. */
  private static void letScriptsRun(Path directory) throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.startsWith(directory.resolve(ReducedCase.FILES))
            || file.toString().endsWith(".sh")) {
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
    }
  }
}
