package reduce.workflow.anonymise;

import java.util.List;
import reduce.engine.SyntaxException;
import reduce.oracles.Encoder;
import reduce.oracles.process.TestFile;
import reduce.words.Word;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.InputKind;

/**
 * A file of a test case that has been through a search.
 *
 * @param name its path in the command, or in the {@code #include} that names it
 * @param encoder makes its bytes of a text
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record ReducedFile(
    String name, InputKind kind, Document<?> document, Encoder encoder, byte[] bytes) {
  public String text() {
    return document.text();
  }

  List<Word> words() {
    return kind.wordsIn(text());
  }

  ReducedFile named(String other) {
    return new ReducedFile(other, kind, document, encoder, bytes);
  }

  ReducedFile withText(String other) throws Encoder.Malformed, InterruptedException {
    try {
      return other.equals(text())
          ? this
          : with(
              document
                  .edited(other)
                  .orElseThrow(() -> new Encoder.Malformed("the tool need not accept it")));
    } catch (SyntaxException e) {
      throw new Encoder.Malformed(String.valueOf(e.getMessage()));
    }
  }

  ReducedFile with(Document<?> other) throws Encoder.Malformed, InterruptedException {
    return new ReducedFile(name, kind, other, encoder, encoder.encode(other.text()));
  }

  TestFile file() {
    return new TestFile(name, bytes);
  }
}
