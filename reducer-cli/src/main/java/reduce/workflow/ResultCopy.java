package reduce.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.process.ReadFiles;
import reduce.shell.Stage;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.OutputDirectory;
import reduce.workflow.stored.Report;

/**
 * The file that {@code -o} names. It never takes the place of one that is read or stored.
 *
 * @param directory the bundle; null for one named after the input
 */
record ResultCopy(Path copy, @Nullable Path directory) {
  /** Finds out before the run, and not after it, that the copy cannot be made. */
  void checkAgainst(InputExtractor extractor, TestSetup setup) throws IOException {
    Path file = extractor.host().directory().resolve(copy);
    if (Files.exists(file) && Files.isSameFile(file, extractor.saved())) {
      throw UserError.badInput(
          "-o " + copy + " is the input, which is never changed; give another name");
    }
    if (Files.isDirectory(file)) {
      throw UserError.badInput("-o " + copy + " is a directory; name a file, or use --out-dir");
    }
    if (!Files.isWritable(Files.exists(file) ? file : FileNames.directoryOf(file))) {
      throw UserError.badInput("-o " + copy + " cannot be written; does its directory exist?");
    }
    if (isStored(file, extractor)) {
      throw UserError.badInput(
          "-o " + copy + " could overwrite a file of a bundle; give a name outside the bundle");
    }
    if (Files.isRegularFile(file) && isRead(file, setup)) {
      throw UserError.badInput(
          "-o "
              + copy
              + " is a file that the command reads, and is never changed; give another name");
    }
  }

  /** Whether a file is in a bundle already, or would be in the one that is about to be written. */
  private boolean isStored(Path file, InputExtractor extractor) throws IOException {
    Path working = extractor.host().directory();
    Path own = directory == null ? null : real(working.resolve(directory));
    for (Path above = real(file).getParent(); above != null; above = above.getParent()) {
      boolean isOwn =
          own == null
              ? real(working).equals(above.getParent())
                  && FileNames.name(above)
                      .matches(Pattern.quote(extractor.stem()) + "\\.repro(?:\\.\\d+)?")
              : above.equals(own);
      boolean isBundle =
          Files.exists(above.resolve(OutputDirectory.JOURNAL))
              || (Files.exists(above.resolve(Report.FILE))
                  && Files.exists(above.resolve("repro.sh")));
      if (isOwn || (isBundle && Files.exists(file))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isRead(Path file, TestSetup setup) throws IOException {
    Host host = setup.host();
    List<Stage> stages =
        Stream.concat(setup.givenCommand().stream(), Stream.ofNullable(setup.spec().passesOn()))
            .flatMap(command -> command.stages().stream())
            .toList();
    Input input = setup.input();
    String source = input.isBinary() ? "" : new String(input.bytes(), UTF_8);
    List<Path> files = new ArrayList<>(setup.spec().programsOn(host));
    files.addAll(ReadFiles.of(stages, host.directory(), host.environment(), source, input.home()));
    for (Path read : files) {
      if (Files.exists(read) && Files.isSameFile(read, file)) {
        return true;
      }
    }
    return false;
  }

  /** The path behind any links, as far as it exists. */
  private static Path real(Path path) throws IOException {
    return Files.isRegularFile(path) || Files.isDirectory(path)
        ? path.toRealPath()
        : real(FileNames.directoryOf(path)).resolve(FileNames.name(path));
  }

  /** Writes the first result that has the copy's suffix, or else the input's own. */
  void write(List<StepResult> steps, InputExtractor extractor, Listener listener)
      throws IOException {
    String suffix = FileNames.suffix(copy.toString());
    Optional<byte[]> named =
        steps.stream()
            .map(step -> step.files().get(step.names().file(suffix)))
            .filter(Objects::nonNull)
            .findFirst();
    if (named.isEmpty() && extractor.kinds().choosesForm(suffix)) {
      listener.warning(copy + " is not written: there is no result of that format");
    } else {
      write(
          extractor.host().directory().resolve(copy),
          named.orElse(ByteText.of(steps.get(0).code())));
    }
  }

  /** Replaces a regular file in one step, so that a full disk leaves the old one. */
  private static void write(Path file, byte[] bytes) throws IOException {
    // /dev/stdout may lead to a regular file, which the shell holds open.
    boolean isRegular =
        Files.isRegularFile(file) && !file.toString().matches("/dev/(?!shm/).*|/proc/.*");
    if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
      AtomicFiles.write(file, bytes);
    } else if (isRegular && Files.isWritable(FileNames.directoryOf(real(file)))) {
      Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
      AtomicFiles.write(real(file), bytes);
      Files.setPosixFilePermissions(file, permissions);
    } else {
      Files.write(file, bytes);
    }
  }
}
