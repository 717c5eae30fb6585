package reduce.workflow.capture;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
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

  /** The files that its arguments may name. */
  final Set<Path> operands;

  /** The copies, by the paths under which it opened them, in that order. */
  final Map<Path, Path> read = new LinkedHashMap<>();

  final Map<Path, Path> unread = new HashMap<>();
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

  TracedCall(int process, Stage stage, Path directory, FileCopies copies) {
    this.stage = stage;
    this.directory = directory;
    this.copies = copies;
    this.operands =
        stage.arguments().stream()
            .map(word -> directory.resolve(Mention.of(word).path()).normalize())
            .collect(toCollection(LinkedHashSet::new));
    this.standardInput = streamOf(process, 0);
    this.standardOutput = streamOf(process, 1);
  }

  /** Copies a file that a process is about to read, and says whether it is a pipe. */
  boolean reads(int process, Path file) throws IOException {
    Matcher descriptor = DESCRIPTOR.matcher(file.toString());
    Path real =
        descriptor.matches()
            ? Path.of("/proc/" + process + "/fd", requireNonNullElse(descriptor.group(1), "0"))
            : file;
    Path plain = file.normalize();
    if (written.contains(plain) || (isOfTheSystem(plain) && !operands.contains(plain))) {
      return false;
    } else if (Files.isRegularFile(real)) {
      copy(file, real);
      return false;
    }
    boolean isPipe = Files.exists(real) && !Files.isDirectory(real) && operands.contains(plain);
    pipe = isPipe ? Optional.of(plain) : pipe;
    return isPipe;
  }

  private static boolean isOfTheSystem(Path file) {
    return OF_THE_SYSTEM.matcher(file.toString()).matches();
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

  /** The files that it has written or was told to. */
  List<Path> outputs() {
    return Stream.concat(stage.written().stream().map(directory::resolve), written.stream())
        .map(Path::normalize)
        .filter(not(TracedCall::isOfTheSystem))
        .distinct()
        .toList();
  }

  /** Copies the SPIR-V that it wrote. A tool may give a file its name only at the end. */
  void succeeds() throws IOException {
    hasSucceeded = true;
    for (Path output : written.stream().allMatch(Files::exists) ? written : outputs()) {
      if (spirv.isEmpty() && !isOfTheSystem(output)) {
        spirv = copies.ofSpirv(output).map(copy -> new Spirv(Optional.of(output), copy));
      }
    }
  }

  /** Copies the files that it names and has not got to, which a fixed tool would read. */
  void fails() throws IOException {
    List<Path> outputs = outputs();
    for (Path operand : operands) {
      if (!outputs.contains(operand) && !isOfTheSystem(operand) && !read.containsKey(operand)) {
        copies.of(operand).ifPresent(copy -> unread.put(operand, copy));
      }
    }
  }
}
