package reduce.llvm.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import reduce.engine.Size;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Lazy;
import reduce.llvm.ir.ModulePrinter;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Verbatim;

/**
 * An immutable module of LLVM IR. Only {@link #print} and {@link #size} are public API. The other
 * members serve the built-in passes, and any release may change them.
 */
@SuppressWarnings("exports") // The members for the passes name internal types.
public final class IrModule implements Scope {
  private final Dialect dialect;
  private final Map<Symbol, Entry> entries;
  private final Map<Symbol, Symbol> formerNames;
  private final Supplier<List<Function>> functions =
      new Lazy<>(() -> Scope.super.functions().toList());
  private final Supplier<Map<Symbol, BracketedList>> nodes = new Lazy<>(this::findNodes);

  /** Takes over a map of entries in order, which nothing may change afterwards. */
  public IrModule(Dialect dialect, Map<Symbol, Entry> entries) {
    this(dialect, entries, Map.of());
  }

  private IrModule(Dialect dialect, Map<Symbol, Entry> entries, Map<Symbol, Symbol> formerNames) {
    this.formerNames = formerNames;
    this.dialect = dialect;
    this.entries = Collections.unmodifiableMap(entries);
  }

  /**
   * The next version of this module, in which some entities may have gone from one name to another.
   */
  public IrModule next(Map<Symbol, Entry> edited, Map<Symbol, Symbol> renamed) {
    if (renamed.isEmpty()) {
      return new IrModule(dialect, edited, formerNames);
    }
    Map<Symbol, Symbol> former = new HashMap<>(formerNames);
    renamed.forEach((from, to) -> former.put(to, formerName(from)));
    return new IrModule(dialect, edited, former);
  }

  /** What the input called an entity. */
  public Symbol formerName(Symbol name) {
    return formerNames.getOrDefault(name, name);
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

  /** The functions that have a body, and the globals that may have one for all that is known. */
  public Stream<Entity> code() {
    return Stream.concat(
        functions(), all(Verbatim.class).filter(entity -> entity.name().isGlobal()));
  }

  public Entry entry(Entity entity) {
    return requireNonNull(entries.get(entity.name()));
  }

  /** The metadata nodes and named lists, in order. */
  public Map<Symbol, BracketedList> nodes() {
    return nodes.get();
  }

  /** The names of the nodes that pass a test. */
  public List<Symbol> nodes(Predicate<BracketedList> test) {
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

  private Map<Symbol, BracketedList> findNodes() {
    Map<Symbol, BracketedList> found = new LinkedHashMap<>();
    entries.keySet().forEach(name -> node(name).ifPresent(node -> found.put(name, node)));
    return found;
  }

  /** The key that every shrinking step lowers. */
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

  /** The module's text, in the dialect of the input. */
  public String print() {
    return ModulePrinter.print(this);
  }
}
