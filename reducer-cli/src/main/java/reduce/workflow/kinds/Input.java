package reduce.workflow.kinds;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Sizes;

/**
 * The file to reduce.
 *
 * @param name its own name
 * @param home where its headers are sought
 * @param remarks the report or the log that it came in, or its own text
 * @param location where the user has it
 * @param asSaved the file before its line ends and odd bytes were cleaned, if they were
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record Input(
    String name,
    byte[] bytes,
    InputKind kind,
    Path home,
    String remarks,
    InputLocation location,
    Optional<Path> asSaved) {
  public Input(String name, byte[] bytes, InputKind kind, Path home) {
    this(name, bytes, kind, home, "", InputLocation.NONE, Optional.empty());
  }

  public boolean isBinary() {
    return kind.isBinary(bytes);
  }

  /** The content of a text file, a byte in each char. */
  public String text() {
    return ByteText.asText(bytes);
  }

  /**
   * Its size as the user has it. A binary has the lines and tokens of its disassembly.
   *
   * @param loaded what was made of it, which may lack its comments or have its headers
   */
  public Sizes sizes(Document<?> loaded) {
    if (isBinary()) {
      return loaded.sizes().inFileOf(bytes);
    }
    // A module has no headers, and may be too large to parse twice.
    // A directive would count as one token, however long a macro it defines.
    String code = kind.codeOf(text());
    Document<?> own =
        kind.binaryForm().isPresent()
            ? loaded
            : Document.tolerant(
                loaded.language(), code.replace('#', ' ') + text().substring(code.length()));
    return Sizes.of(code, own.sizes().tokens());
  }

  public String resultSuffix() {
    return kind.resultSuffix(FileNames.suffix(name));
  }

  public String plainName() {
    return FileNames.plain(name);
  }

  public Input named(String other) {
    return new Input(other, bytes, kind, home, remarks, location, asSaved);
  }

  public Input withBytes(byte[] other) {
    return new Input(name, other, kind, home, remarks, location, asSaved);
  }

  /** The same input with its headers in another directory. */
  public Input in(Path other) {
    return new Input(name, bytes, kind, other, remarks, location, asSaved);
  }

  /**
   * The same input, which a tool made of a version of another. It is the user's only if that
   * version is whole.
   */
  public Input madeOf(Input source, byte[] version) {
    return Arrays.equals(version, source.bytes)
        ? new Input(name, bytes, kind, home, remarks, source.location, asSaved)
        : this;
  }

  /** Whether its remarks speak of a program, and not only of a name or a version in the code. */
  public boolean mentions(String program) {
    return remarks.contains(program)
        && Pattern.compile(
                "(?<![\\w%@!.\"-])"
                    + Pattern.quote(program)
                    + "(?:-\\d+)?(?![\\w/-]|\\.\\w| version| *=)")
            .matcher(remarks)
            .find();
  }
}
