package reduce.workflow.run;

import java.util.function.Consumer;
import reduce.engine.Answer;
import reduce.engine.Language;
import reduce.engine.Shrinker;
import reduce.engine.Size;
import reduce.engine.SyntaxException;

/** A parsed input, with the language that shrinks it. */
record Document<D>(Language<D, ?> language, D value) {
  static <D> Document<D> parse(Language<D, ?> language, String text) throws SyntaxException {
    return new Document<>(language, language.parse(text));
  }

  /** Reads text in a language that takes any. */
  static <D> Document<D> tolerant(Language<D, ?> language, String text) {
    try {
      return parse(language, text);
    } catch (SyntaxException e) {
      throw new IllegalStateException("a tolerant language refused its input", e);
    }
  }

  String text() {
    return language.print(value);
  }

  Size size() {
    return language.size(value);
  }

  Document<D> shrunk(Shrinker shrinker, Consumer<Answer> observer) throws InterruptedException {
    return new Document<>(language, shrinker.shrink(language, value, observer));
  }
}
