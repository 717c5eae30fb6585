package reduce.llvm.ir;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import reduce.engine.Size;
import reduce.llvm.lex.SizeMetric;

/** An entity with the facts derived from it, which all versions of a module that have it share. */
public final class Entry {
  private final Entity entity;
  private final int offset;
  private final Supplier<Set<Symbol>> references = new Lazy<>(this::findReferences);
  private final Supplier<String> text;
  private final Supplier<Size> size = new Lazy<>(() -> SizeMetric.of(text()));

  /** An entity that an edit has made or changed. */
  public Entry(Entity entity, Dialect dialect) {
    this(entity, dialect, -1);
  }

  public Entry(Entity entity, Dialect dialect, int offset) {
    this.offset = offset;
    this.entity = entity;
    this.text = new Lazy<>(() -> EntityPrinter.print(entity, dialect, Numbering.AS_IS));
  }

  public Entity entity() {
    return entity;
  }

  /** Where the entity starts in the input's text; negative once an edit has touched it. */
  public int offset() {
    return offset;
  }

  /** The symbols that the entity mentions. Finding them parses no body. */
  public Set<Symbol> references() {
    return references.get();
  }

  public boolean mentionsAny(Set<Symbol> symbols) {
    return !Collections.disjoint(symbols, references());
  }

  /** The entity's text, with numbered globals and types under the input's numbers. */
  public String text() {
    return text.get();
  }

  public Size size() {
    return size.get();
  }

  private Set<Symbol> findReferences() {
    Set<Symbol> found = new LinkedHashSet<>();
    Entity parsed = entity;
    if (entity instanceof Function function && function.body().source().isPresent()) {
      found.addAll(function.body().source().get().references());
      parsed = function.withBlocks(List.of());
    }
    parsed.rewrite(
        term -> {
          if (term instanceof Symbol symbol) {
            found.add(symbol);
          } else if (term instanceof BlockAddress) {
            found.add(BlockAddress.MARK);
          }
          return term;
        });
    return found;
  }
}
