package reduce.workflow.capture;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.tools.OutputValidation;
import reduce.shell.Mention;
import reduce.shell.Stage;

/** One call of a known tool, with copies of what it has read and written so far. */
final class TracedCall {
  /** A module that the call wrote to a file, or else to standard output. */
  record Spirv(Optional<Path> file, Path copy) {}

  private static final Pattern OF_THE_SYSTEM =
      Pattern.compile(
          "(?s)/(?:proc|sys|etc|dev(?!/shm)|lib\\w*|usr/(?:include|lib\\w*|share/locale))/.*");
  private static final Pattern DESCRIPTOR =
      Pattern.compile("/(?:dev|proc/\\w+)/fd/(\\d+)|/dev/stdin");

  /** Its program has an absolute path, and its environment is what differs from ours. */
  final Stage stage;

  final Path directory;

  /** The words of its command that name what it writes. */
  final List<String> namedOutputs;

  /** The copies, by the paths under which it opened or named them. */
  final Map<Path, Path> read = new LinkedHashMap<>();

  final Set<Path> opened = new LinkedHashSet<>();
  final Set<Path> written = new LinkedHashSet<>();

  /** What it has read from standard input, or from a pipe that it opened under {@link #pipe}. */
  Optional<Path> piped = Optional.empty();

  Optional<Path> pipe = Optional.empty();
  Optional<Spirv> spirv = Optional.empty();
  boolean hasSucceeded;

  /** Whether another tool that it started has failed, which is then the call to reduce. */
  boolean hasFailedInside;

  private final FileCopies copies;

  /** A helper that the call starts, such as a symboliser, may have other streams than these. */
  private final String standardInput;

  private final String standardOutput;
  private boolean hasPrinted;

  private TracedCall(int process, Stage stage, Path directory, FileCopies copies) {
    this.stage = stage;
    this.directory = directory;
    this.copies = copies;
    this.namedOutputs = stage.written();
    this.standardInput = streamOf(process, 0);
    this.standardOutput = streamOf(process, 1);
  }

  /** Copies the files that a call names, since it may crash before it has opened them all. */
  static TracedCall start(int process, Stage stage, Path directory, FileCopies copies)
      throws IOException {
    TracedCall call = new TracedCall(process, stage, directory, copies);
    for (String word : stage.arguments()) {
      String path = Mention.of(word).path();
      if (!call.namedOutputs.contains(path) && !DESCRIPTOR.matcher(path).matches()) {
        call.copy(directory.resolve(path), directory.resolve(path));
      }
    }
    return call;
  }

  /** Copies a file that a process is about to read, and says whether it is a pipe. */
  boolean reads(int process, Path file) throws IOException {
    Matcher descriptor = DESCRIPTOR.matcher(file.toString());
    Path real =
        descriptor.matches()
            ? Path.of("/proc/" + process + "/fd", requireNonNullElse(descriptor.group(1), "0"))
            : file;
    boolean isSystems = OF_THE_SYSTEM.matcher(file.normalize().toString()).matches();
    if (written.contains(file.normalize())
        || (isSystems && !read.containsKey(file) && !descriptor.matches())) {
      return false;
    } else if (Files.isRegularFile(real)) {
      copy(file, real);
      opened.add(file.normalize());
      return false;
    }
    boolean isPipe = Files.exists(real) && !Files.isDirectory(real);
    pipe = isPipe ? Optional.of(file.normalize()) : pipe;
    return isPipe;
  }

  private void copy(Path file, Path real) throws IOException {
    if (!read.containsKey(file)) {
      copies.of(real).ifPresent(copy -> read.put(file, copy));
    }
  }

  void input(int process, byte[] bytes) throws IOException {
    if (streamOf(process, 0).equals(standardInput)) {
      piped = piped.or(() -> Optional.of(copies.newFile()));
      append(piped.get(), bytes);
    }
  }

  void output(int process, byte[] bytes) throws IOException {
    if (!streamOf(process, 1).equals(standardOutput)) {
      return;
    } else if (!hasPrinted && OutputValidation.appliesTo(bytes)) {
      spirv = Optional.of(new Spirv(Optional.empty(), copies.newFile()));
    }
    hasPrinted = true;
    if (spirv.isPresent()) {
      append(spirv.get().copy(), bytes);
    }
  }

  private static String streamOf(int process, int descriptor) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/" + process + "/fd/" + descriptor)).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  private static void append(Path file, byte[] bytes) throws IOException {
    Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  /** A tool may write under another name, and give the file the one that it was told at the end. */
  List<Path> outputs() {
    return Stream.concat(namedOutputs.stream().map(directory::resolve), written.stream())
        .map(Path::normalize)
        .filter(output -> !OF_THE_SYSTEM.matcher(output.toString()).matches())
        .distinct()
        .toList();
  }

  void succeeds() throws IOException {
    hasSucceeded = true;
    for (Path output : outputs()) {
      if (spirv.isEmpty()) {
        spirv = copies.ofSpirv(output).map(copy -> new Spirv(Optional.of(output), copy));
      }
    }
  }
}
