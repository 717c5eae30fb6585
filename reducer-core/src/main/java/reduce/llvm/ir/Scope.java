package reduce.llvm.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The entities of a module, or of a draft of one, by name and in order. */
public interface Scope {
  Dialect dialect();

  Map<Symbol, Entry> entries();

  default Stream<Entity> entities() {
    return entries().values().stream().map(Entry::entity);
  }

  default <T extends Entity> Stream<T> all(Class<T> sort) {
    return entities().filter(sort::isInstance).map(sort::cast);
  }

  /** The functions that have a body. */
  default Stream<Function> functions() {
    return all(Function.class).filter(Function::isDefined);
  }

  /** The entity of a class that a term names. */
  default <T extends Entity> Optional<T> find(Class<T> sort, Term name) {
    Entry entry = name instanceof Symbol ? entries().get(name) : null;
    return entry != null && sort.isInstance(entry.entity())
        ? Optional.of(sort.cast(entry.entity()))
        : Optional.empty();
  }

  /** The metadata node that a term names. */
  default Optional<BracketedList> node(Term name) {
    return find(Definition.class, name)
        .filter(definition -> definition.name().isMetadata())
        .map(Definition::value)
        .filter(BracketedList.class::isInstance)
        .map(BracketedList.class::cast);
  }

  default Set<Symbol> references(Symbol entity) {
    Entry entry = entries().get(entity);
    return entry == null ? Set.of() : entry.references();
  }

  /** The entities that mention any of the symbols. */
  default List<Entity> referrers(Set<Symbol> symbols) {
    List<Entity> referrers = new ArrayList<>();
    for (Entry entry : symbols.isEmpty() ? List.<Entry>of() : entries().values()) {
      if (entry.mentionsAny(symbols)) {
        referrers.add(entry.entity());
      }
    }
    return referrers;
  }

  /** The roots, and all that they refer to directly or not, the nearest first. */
  default Set<Symbol> reachableFrom(Stream<Symbol> roots) {
    Set<Symbol> reached = roots.collect(Collectors.toCollection(LinkedHashSet::new));
    Deque<Symbol> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      for (Symbol reference : references(pending.remove())) {
        if (reached.add(reference)) {
          pending.add(reference);
        }
      }
    }
    return reached;
  }

  /** The body of a named type; any other type as it is. */
  default Type resolve(Type type) {
    return type instanceof Type.Named named
            && find(Definition.class, named.name()).map(Definition::value).orElse(type)
                instanceof Type body
        ? body
        : type;
  }
}
