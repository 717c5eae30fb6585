package reduce.workflow.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.shell.Command;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;

/** Finds the inputs in what the user gave, by content. It runs nothing, and changes no file. */
public final class InputExtractor implements AutoCloseable {
  private static final String STANDARD_INPUT = "-";

  private static final int HEAD_BYTES = 512;

  private final Host host;
  private final InputKinds kinds;
  private final String given;
  private final LogReader logs;
  private final UnpackLimits unpackLimits;
  private final List<InputEntry> inputs = new ArrayList<>();
  private final List<InputEntry> otherTexts = new ArrayList<>();
  private final Set<String> seenTexts = new HashSet<>();

  private final List<Path> directories = new ArrayList<>();
  private Path saved;
  private Optional<Path> archiveRoot = Optional.empty();

  /** Sees what was given if it has no code of a known language, and may end the run. */
  @FunctionalInterface
  public interface LogReader {
    LogReader NONE = (name, text, home) -> {};

    void read(String name, String text, Path home);
  }

  private InputExtractor(Host host, InputKinds kinds, String given, LogReader logs) {
    this.logs = logs;
    this.host = host;
    this.kinds = kinds;
    this.given = given;
    this.saved = FileNames.resolve(host.directory(), given);
    this.unpackLimits = new UnpackLimits(given);
  }

  /** Opens a file, a pipe, or {@code -} for standard input. Closing it deletes the inputs. */
  public static InputExtractor of(Host host, InputKinds kinds, String given) {
    return of(host, kinds, given, LogReader.NONE);
  }

  public static InputExtractor of(Host host, InputKinds kinds, String given, LogReader logs) {
    boolean isStandardInput = given.equals(STANDARD_INPUT);
    InputExtractor extractor =
        new InputExtractor(host, kinds, isStandardInput ? "stdin" : given, logs);
    try {
      extractor.read(isStandardInput);
      return extractor;
    } catch (IOException e) {
      extractor.close();
      throw UserError.badInput("cannot read " + extractor.given + ": " + FileErrors.causeOf(e));
    } catch (RuntimeException e) {
      extractor.close();
      throw e;
    }
  }

  /** The modules and kernels found or, failing those, the other texts. There is at least one. */
  public List<InputEntry> inputs() {
    return inputs.isEmpty() ? otherTexts : inputs;
  }

  /** Every file that could be an input, headers and unknown languages included. */
  public List<InputEntry> everything() {
    return Stream.concat(inputs.stream(), otherTexts.stream()).toList();
  }

  public Host host() {
    return host;
  }

  public InputKinds kinds() {
    return kinds;
  }

  /** The name of what was given, without its extensions: {@code a} for a.tar.gz and a.ll.txt. */
  public String stem() {
    return stemOf(given);
  }

  public String given() {
    return given;
  }

  /** The file as it came; of a stream, a copy. */
  public Path saved() {
    return saved;
  }

  /** Where the outermost archive is unpacked, if there is one. */
  public Optional<Path> archiveRoot() {
    return archiveRoot;
  }

  @Override
  public void close() {
    directories.forEach(host.scratch()::release);
  }

  private void read(boolean isStandardInput) throws IOException {
    Path home = host.directory();
    if (isStandardInput) {
      // Through a channel, the wait for a terminal's input can be interrupted.
      spool(Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel()));
    } else if (Files.isDirectory(saved)) {
      throw UserError.badInput(
          given + " is a directory; for every file in it: reduce triage " + Command.quote(given));
    } else if (Files.isRegularFile(saved)) {
      unpackLimits.expect(Files.size(saved));
      home = FileNames.directoryOf(saved).normalize();
    } else {
      try (InputStream pipe = Files.newInputStream(saved)) {
        spool(pipe);
      }
    }
    take(given, saved, home, 0);
    if (inputs().isEmpty()) {
      throw UserError.badInput(given + " holds no LLVM IR, OpenCL C, SPIR-V or other text");
    }
  }

  private void spool(InputStream stream) throws IOException {
    saved = newDirectory().resolve("stdin");
    unpackLimits.copy(stream, saved);
  }

  /** Takes a file that lies under {@code layer} layers of packing. */
  private void take(String name, Path file, Path home, int layer) throws IOException {
    byte[] head;
    try (InputStream bytes = Files.newInputStream(file)) {
      head = bytes.readNBytes(HEAD_BYTES);
    }
    InputKind kind = kinds.ofBinary(head).orElse(null);
    if (kind != null) {
      String suffix = kind.binaryForm().orElseThrow().suffix();
      Path named =
          FileNames.name(file).endsWith(suffix) ? file : Files.copy(file, placeFor(file, suffix));
      inputs.add(new InputEntry(name, named, kind, home, Optional.empty(), ""));
      return;
    }
    Content content = Content.of(head);
    switch (content) {
      case ZIP, TAR, COMPRESSED -> takePacked(name, file, content, home, layer + 1);
      case TEXT -> takeText(name, file, home);
      case OTHER_ARCHIVE ->
          skip(
              name,
              " is packed in a format other than zip, tar, gzip, bzip2 and xz; unpack it first");
      case BINARY -> skip(name, " is neither text, LLVM bitcode nor SPIR-V");
    }
  }

  /** Passes over an archive's entry, but refuses the very file that was given. */
  private void skip(String name, String why) {
    if (name.equals(given)) {
      throw UserError.badInput(name + why);
    }
  }

  private void takePacked(String name, Path file, Content content, Path home, int layer)
      throws IOException {
    unpackLimits.enterLayer(layer);
    Path directory = newDirectory();
    if (content != Content.COMPRESSED && archiveRoot.isEmpty()) {
      archiveRoot = Optional.of(directory);
    }
    for (Path entry : Unpacker.unpack(name, file, content, directory, unpackLimits)) {
      if (content == Content.COMPRESSED) {
        take(name, entry, home, layer);
      } else if (!entry.getFileName().toString().startsWith("._")) { // macOS's resource forks
        String path = directory.relativize(entry).toString();
        take(
            name.equals(given) ? path : name + "/" + path,
            entry,
            FileNames.directoryOf(entry),
            layer);
      }
    }
  }

  private void takeText(String name, Path file, Path home) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String text = TextCleaner.isPlain(bytes) ? ByteText.asText(bytes) : TextCleaner.clean(bytes);
    boolean isClean = Arrays.equals(text.getBytes(UTF_8), bytes);
    String suffix = FileNames.suffix(file.toString());
    boolean hasZeros = text.indexOf('\0') >= 0;
    List<Excerpt> excerpts = text.isBlank() || hasZeros ? List.of() : kinds.codeIn(text, suffix);
    // A test runner's log may quote a tool's binary output.
    if (name.equals(given)
        && !kinds.hasKnownSuffix(name)
        && excerpts.stream().noneMatch(excerpt -> excerpt.kind().isParsed())) {
      logs.read(name, text, home);
    }
    if (text.isBlank() || hasZeros) {
      skip(name, text.isBlank() ? " is empty" : " starts as text, but has zero bytes further on");
      return;
    }
    if (excerpts.isEmpty() && kinds.isReport(text, suffix)) {
      skip(
          name,
          " is a Markdown report with no block of code, and its prose is not reduced. Put the code in a block that is labelled with its language, or in a file of its own");
      return;
    }
    for (Excerpt excerpt :
        excerpts.isEmpty() ? List.of(new Excerpt(kinds.plainText(), 1, text, suffix)) : excerpts) {
      boolean isWhole = excerpt.text().equals(text);
      if (!isWhole && !seenTexts.add(excerpt.text())) {
        continue; // A pass that changed nothing dumps the same module again.
      }
      boolean isUntouched = isWhole && isClean && excerpt.suffix().equals(suffix);
      Path clean =
          isUntouched ? file : Files.writeString(placeFor(file, excerpt.suffix()), excerpt.text());
      Optional<Path> asSaved = isWhole && !isClean ? Optional.of(file) : Optional.empty();
      InputEntry entry =
          new InputEntry(
              isWhole ? name : name + ":" + excerpt.line(),
              clean,
              excerpt.kind(),
              home,
              asSaved,
              text);
      (excerpt.kind().standsAlone(excerpt.suffix()) ? inputs : otherTexts).add(entry);
    }
  }

  private Path placeFor(Path file, String suffix) throws IOException {
    String name = FileNames.name(file);
    return newDirectory()
        .resolve(FileNames.suffix(name).equals(suffix) ? name : stemOf(name) + suffix);
  }

  private String stemOf(String path) {
    String stem = FileNames.stem(path);
    return stem.endsWith(".tar") || kinds.hasKnownSuffix(stem) ? FileNames.stem(stem) : stem;
  }

  private Path newDirectory() throws IOException {
    Path directory = host.scratch().newDirectory();
    directories.add(directory);
    return directory;
  }
}
