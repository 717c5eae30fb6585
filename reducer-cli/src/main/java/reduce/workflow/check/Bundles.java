package reduce.workflow.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import reduce.oracles.Refusal;
import reduce.oracles.host.Host;
import reduce.workflow.bundle.PortableCommand;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.Intake;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.stored.Report;

/** Finds bundles as people keep them: as folders, or as the repro.zip from a report. */
public final class Bundles {
  /** Every release has put these at the top of its zip. */
  private static final List<String> IN_EVERY_ZIP = List.of(Report.FILE, "repro.sh", "ISSUE.md");

  private Bundles() {}

  /** Whether a path is a bundle's folder or zip, under any name. */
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

  /** The bundles in a folder, but for hidden ones; or the folder, if it is one. */
  public static List<Path> in(Path folder) throws IOException {
    if (isOne(folder)) {
      return List.of(folder);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !FileNames.name(entry).startsWith(".") && isOne(entry))
          .sorted()
          .toList();
    }
  }

  /**
   * A bundle's folder. That of a zip lasts as long as the host.
   *
   * @throws Refusal if a zip is past the limits on an input, or points outside its folder
   */
  public static Path open(Host host, InputKinds kinds, Path bundle) throws IOException {
    if (!isZipped(host.directory().resolve(bundle))) {
      return bundle;
    }
    Path folder = host.scratch().newFolder().resolve(FileNames.name(bundle));
    try (Intake intake = Intake.of(host, kinds, bundle.toString())) {
      Files.move(
          intake
              .archiveRoot()
              .orElseThrow(() -> Refusal.badInput(bundle + " does not start as a zip does")),
          folder);
    }
    letScriptsRun(folder);
    return folder;
  }

  /** Unpacking keeps no modes, and a carried file of any name may be the command's program. */
  private static void letScriptsRun(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (file.startsWith(folder.resolve(PortableCommand.FILES))
            || file.toString().endsWith(".sh")) {
          Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
      }
    }
  }
}
