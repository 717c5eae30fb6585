package reduce.oracles.failure;

import java.util.List;
import java.util.Optional;
import reduce.oracles.spi.Complaint;

/** A tool that turns its input down: a bad candidate, and no bug. */
final class Rejections implements Recogniser {
  private static final List<String> PHRASES =
      List.of(
          "input module is broken",
          "does not verify as correct",
          "Invalid bitcode signature",
          "Reader: 'LLVM",
          "Fails to open input file",
          "file too small to contain bitcode header",
          "Can't translate, file is empty",
          "Invalid SPIR-V magic number");

  @Override
  public Optional<Complaint> recognise(String output) {
    return PHRASES.stream()
        .filter(output::contains)
        .findFirst()
        .map(
            phrase ->
                new Complaint(
                    Kinds.REJECTION,
                    phrase.startsWith("Reader") ? "bitcode that it cannot read" : phrase));
  }
}
