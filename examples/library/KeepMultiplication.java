import java.nio.file.Files;
import java.nio.file.Path;
import reduce.engine.Cache;
import reduce.engine.Language;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.SyntaxException;
import reduce.engine.Verdict;
import reduce.llvm.LlvmIr;

/** Shrinks a module of LLVM IR for as long as it has a multiplication. */
public final class KeepMultiplication {
  private KeepMultiplication() {}

  /** Prints what is left of the module that the argument names. */
  public static void main(String[] arguments) throws Exception {
    Oracle oracle =
        candidate -> candidate.contains("fmul") ? new Verdict.SameFailure() : new Verdict.Passes();
    // What the failure's message names is tried first.
    System.out.print(shrink(new LlvmIr("fmul"), Files.readString(Path.of(arguments[0])), oracle));
  }

  private static <D> String shrink(Language<D, ?> language, String text, Oracle oracle)
      throws SyntaxException, InterruptedException {
    Shrinker shrinker = new Shrinker(oracle, Cache.inMemory(), 2);
    return language.print(shrinker.shrink(language, language.parse(text), answer -> {}));
  }
}
