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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.oracles.Refusal;
import reduce.oracles.process.Scratch;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.FileNames;

/** Finds the inputs in what the user gave, by content. It runs nothing, and changes no file. */
public final class Intake implements AutoCloseable {
  private static final String STANDARD_INPUT = "-";

  private final String given;
  private final Allowance allowance;
  private final List<Entry> inputs = new ArrayList<>();
  private final List<Entry> otherTexts = new ArrayList<>();
  private final Set<String> seenTexts = new HashSet<>();

  private @Nullable Scratch scratch;
  private Path saved;
  private Optional<Path> archiveRoot = Optional.empty();

  private Intake(String given) {
    this.given = given;
    this.saved = Path.of(given);
    this.allowance = new Allowance(given);
  }

  /**
   * Opens a file, a pipe or standard input, which is {@code -}. The inputs last until it is closed.
   */
  public static Intake of(String given) {
    boolean isStandardInput = given.equals(STANDARD_INPUT);
    Intake intake = new Intake(isStandardInput ? "stdin" : given);
    try {
      intake.read(isStandardInput);
      return intake;
    } catch (IOException e) {
      intake.close();
      throw Refusal.badInput("cannot read " + intake.given + ": " + FileErrors.causeOf(e));
    } catch (RuntimeException e) {
      intake.close();
      throw e;
    }
  }

  /** The modules and kernels found or, failing those, the other texts. There is at least one. */
  public List<Entry> inputs() {
    return inputs.isEmpty() ? otherTexts : inputs;
  }

  /** Every file that could be an input, headers and unknown languages included. */
  public List<Entry> everything() {
    return Stream.concat(inputs.stream(), otherTexts.stream()).toList();
  }

  /** What the user called the file. */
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
    if (scratch != null) {
      scratch.close();
    }
  }

  private void read(boolean isStandardInput) throws IOException {
    Path home = Path.of("").toAbsolutePath();
    if (isStandardInput) {
      // Through a channel, the wait for a terminal's input can be interrupted.
      spool(Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel()));
    } else if (Files.isDirectory(saved)) {
      throw Refusal.badInput(
          given + " is a folder; for every file in it: reduce triage " + Command.quote(given));
    } else if (Files.isRegularFile(saved)) {
      allowance.expect(Files.size(saved));
      home = FileNames.folderOf(saved);
    } else {
      try (InputStream pipe = Files.newInputStream(saved)) {
        spool(pipe);
      }
    }
    take(given, saved, home, 0);
    if (inputs().isEmpty()) {
      throw Refusal.badInput(given + " holds no LLVM IR, OpenCL C or other text");
    }
  }

  private void spool(InputStream stream) throws IOException {
    saved = newFolder().resolve("stdin");
    allowance.copy(stream, saved);
  }

  /** Takes a file that lies under {@code layer} layers of packing. */
  private void take(String name, Path file, Path home, int layer) throws IOException {
    Content content = Content.of(file);
    switch (content) {
      case ZIP, TAR, COMPRESSED -> takePacked(name, file, content, home, layer + 1);
      case BITCODE -> inputs.add(new Entry(name, asBitcode(file), home, Optional.empty()));
      case TEXT -> takeText(name, file, home);
      default -> {
        if (name.equals(given)) {
          throw Refusal.badInput(name + whyUnreadable(content));
        }
      }
    }
  }

  private static String whyUnreadable(Content content) {
    return switch (content) {
      case SPIRV ->
          " is a SPIR-V binary; give the input that it was compiled from, or its text"
              + " from spirv-dis with a command that starts with spirv-as";
      case OTHER_ARCHIVE ->
          " is packed in a format other than zip, tar, gzip, bzip2 and xz; unpack it first";
      default -> " is neither text nor LLVM bitcode";
    };
  }

  private void takePacked(String name, Path file, Content content, Path home, int layer)
      throws IOException {
    allowance.enterLayer(layer);
    Path folder = newFolder();
    if (content != Content.COMPRESSED && archiveRoot.isEmpty()) {
      archiveRoot = Optional.of(folder);
    }
    for (Path entry : Unpacker.unpack(name, file, content, folder, allowance)) {
      if (content == Content.COMPRESSED) {
        take(name, entry, home, layer);
      } else if (!entry.getFileName().toString().startsWith("._")) { // macOS's resource forks
        String path = folder.relativize(entry).toString();
        take(
            name.equals(given) ? path : name + "/" + path, entry, FileNames.folderOf(entry), layer);
      }
    }
  }

  private Path asBitcode(Path file) throws IOException {
    return FileNames.suffix(file).equals(".bc") ? file : Files.copy(file, placeFor(file, ".bc"));
  }

  private void takeText(String name, Path file, Path home) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String raw = new String(bytes, UTF_8);
    String text = Paste.isPlain(bytes) ? raw : Paste.clean(bytes);
    if (text.isBlank()) {
      if (name.equals(given)) {
        throw Refusal.badInput(name + " is empty");
      }
      return;
    }
    String suffix = FileNames.suffix(file);
    List<Excerpt> excerpts =
        suffix.equals(".h") ? List.of() : Excerpts.in(text, suffix.replace(".CL", ".cl"));
    for (Excerpt excerpt : excerpts.isEmpty() ? List.of(new Excerpt(1, text, suffix)) : excerpts) {
      boolean isWhole = excerpt.text().equals(text);
      if (!isWhole && !seenTexts.add(excerpt.text())) {
        continue; // A pass that changed nothing dumps the same module again.
      }
      boolean isUntouched = excerpt.text().equals(raw) && excerpt.suffix().equals(suffix);
      Path clean =
          isUntouched ? file : Files.writeString(placeFor(file, excerpt.suffix()), excerpt.text());
      boolean mayNeedItsOddities =
          isWhole && !text.equals(raw) && !excerpt.suffix().equals(Excerpt.IR);
      Optional<Path> asSaved = mayNeedItsOddities ? Optional.of(file) : Optional.empty();
      Entry entry = new Entry(isWhole ? name : name + ":" + excerpt.line(), clean, home, asSaved);
      (excerpts.isEmpty() ? otherTexts : inputs).add(entry);
    }
  }

  private Path placeFor(Path file, String suffix) throws IOException {
    boolean fits = FileNames.suffix(file).equals(suffix);
    return newFolder()
        .resolve(fits ? file.getFileName().toString() : FileNames.stem(file) + suffix);
  }

  private Path newFolder() throws IOException {
    if (scratch == null) {
      scratch = new Scratch();
    }
    return scratch.newFolder();
  }
}
