package reduce.llvm.parse;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;

/** What LLVM makes of a name that a module defines twice. */
final class Redefinitions {
  private Redefinitions() {}

  /**
   * Lists of metadata add up, and the last directive or attribute group holds; empty for others.
   */
  static Optional<Entity> merge(Entity earlier, Entity later) {
    Symbol name = later.name();
    if (name.isMetadata()
        && !name.isNumbered()
        && earlier instanceof Definition first
        && first.value() instanceof BracketedList some
        && later instanceof Definition second
        && second.value() instanceof BracketedList more) {
      List<Term> items = Stream.concat(some.items().stream(), more.items().stream()).toList();
      return Optional.of(first.withValue(some.withItems(items)));
    }
    return name.isDirective() || name.isAttributeGroup() ? Optional.of(later) : Optional.empty();
  }
}
