package reduce.spirv;

import java.util.function.Predicate;
import reduce.engine.Cache;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.SyntaxException;
import reduce.engine.Verdict;

/** A whole search, with a test on the candidate's text in the place of a tool. */
final class Reducer {
  private Reducer() {}

  static String reduce(String text, String failure, int jobs, Predicate<String> fails)
      throws SyntaxException, InterruptedException {
    SpirV language = new SpirV(failure);
    Oracle oracle = t -> fails.test(t) ? new Verdict.SameFailure() : new Verdict.Passes();
    Shrinker shrinker = new Shrinker(oracle, Cache.inMemory(), jobs);
    return language.print(shrinker.shrink(language, language.parse(text), answer -> {}));
  }
}
