package reduce.llvm.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import reduce.engine.Size;

/** An immutable module of LLVM IR. */
public final class IrModule implements Scope {
  private final Dialect dialect;
  private final Map<Symbol, Entry> entries;
  private final Supplier<List<Function>> functions =
      new Lazy<>(() -> Scope.super.functions().toList());
  private final Supplier<Map<Symbol, Group>> nodes = new Lazy<>(this::findNodes);

  /** Takes over a map of entries in order, which nothing may change afterwards. */
  public IrModule(Dialect dialect, Map<Symbol, Entry> entries) {
    this.dialect = dialect;
    this.entries = Collections.unmodifiableMap(entries);
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public Map<Symbol, Entry> entries() {
    return entries;
  }

  /** As in any scope, but most passes ask, and a module may be mostly metadata. */
  @Override
  public Stream<Function> functions() {
    return functions.get().stream();
  }

  public Entry entry(Entity entity) {
    return requireNonNull(entries.get(entity.name()));
  }

  /** The metadata nodes and named lists, in order. */
  public Map<Symbol, Group> nodes() {
    return nodes.get();
  }

  /** The names of the nodes that pass a test. */
  public List<Symbol> nodes(Predicate<Group> test) {
    return nodes().entrySet().stream()
        .filter(e -> test.test(e.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** What aliases refer to, which must stay defined. */
  public Set<Symbol> aliased() {
    return all(Definition.class)
        .map(Definition::name)
        .filter(Symbol::isGlobal)
        .flatMap(alias -> references(alias).stream())
        .collect(toSet());
  }

  private Map<Symbol, Group> findNodes() {
    Map<Symbol, Group> found = new LinkedHashMap<>();
    entries.keySet().forEach(name -> node(name).ifPresent(node -> found.put(name, node)));
    return found;
  }

  public Size size() {
    long tokens = 0;
    long complexity = 0;
    long bytes = 0;
    for (Entry entry : entries.values()) {
      tokens += entry.size().tokens();
      complexity += entry.size().complexity();
      bytes += entry.size().bytes();
    }
    return new Size(tokens, complexity, bytes);
  }

  /** The module's text, with a blank line between its sections and around each body. */
  public String print() {
    Numbering numbering = Numbering.of(this);
    List<String> pieces = new ArrayList<>();
    Entity last = null;
    for (Entry entry : entries.values()) {
      Entity entity = entry.entity();
      if (last != null && (section(entity) != section(last) || section(entity) == '{')) {
        pieces.add("\n");
      }
      pieces.add(
          numbering.affects(entry)
              ? EntityPrinter.print(entity, dialect, numbering)
              : entry.text());
      last = entity;
    }
    return String.join("", pieces);
  }

  private static char section(Entity entity) {
    if (entity instanceof Function function) {
      return function.isDefined() ? '{' : '(';
    }
    char sigil = entity.name().text().charAt(0);
    if (entity.name().isMetadata() && entity.name().isNumbered()) {
      return '0';
    }
    return Character.isLetter(sigil) ? ' ' : sigil;
  }
}
