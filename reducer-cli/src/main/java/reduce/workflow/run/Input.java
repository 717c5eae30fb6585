package reduce.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.Refusal;
import reduce.oracles.spi.Sample;
import reduce.oracles.tools.Formats;

/**
 * The file to reduce.
 *
 * @param name its own name
 * @param home where its headers are sought
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
record Input(String name, byte[] bytes, Sample.Format format, Path home) {
  private static final Pattern SUFFIX = Pattern.compile("\\.\\w+$");
  private static final long LARGEST = 1L << 30;

  static Input read(Path file, Path home) {
    String name = file.toFile().getName();
    try {
      if (Files.size(file) > LARGEST) {
        throw Refusal.badInput(name + " is larger than 1 GiB, which is the limit");
      }
      return of(name, Files.readAllBytes(file), home);
    } catch (NoSuchFileException e) {
      throw Refusal.badInput(file + " does not exist");
    } catch (IOException e) {
      throw Refusal.badInput("cannot read " + file + ": " + e.getMessage());
    }
  }

  static Input of(String name, byte[] bytes, Path home) {
    if (bytes.length == 0) {
      throw Refusal.badInput(name + " is empty; check the step that wrote it");
    }
    return new Input(name, bytes, Formats.of(bytes, name), home);
  }

  /**
   * The content of a text file.
   *
   * @throws Refusal if the file is not text
   */
  String text() {
    String text = new String(bytes, UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw Refusal.badInput(
          name
              + " is neither text nor LLVM bitcode. For a SPIR-V binary, reduce what spirv-dis prints.");
    }
    return text;
  }

  /** The suffix of the result's text. */
  String suffix() {
    if (format.isIr()) {
      return ".ll";
    }
    return SUFFIX.matcher(name).results().findFirst().map(MatchResult::group).orElse(".txt");
  }

  /** A name that no shell and no tool takes for anything but a file. */
  String plainName() {
    return name.replaceAll("^-|[^\\w.+-]", "_");
  }
}
