package reduce.llvm.passes;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;

/** Short names, in a fixed order, so that two reductions of one bug tend to the same text. */
final class PlainNames {
  private PlainNames() {}

  /** The names {@code @f}, {@code @f2}, {@code @f3} and so on for a stem {@code @f}. */
  static Stream<Symbol> all(String stem) {
    return IntStream.iterate(1, n -> n + 1).mapToObj(n -> new Symbol(n == 1 ? stem : stem + n));
  }

  /** Those of the names that no entity has. */
  static Stream<Symbol> free(Scope module, String stem) {
    Set<Symbol> taken = new HashSet<>(module.entries().keySet());
    return all(stem).filter(name -> !taken.contains(name));
  }

  /** The name of a function's nth value, counted from 0. */
  static Local value(int n) {
    return new Local((char) ('a' + n % 26) + (n < 26 ? "" : String.valueOf(n / 26)));
  }
}
