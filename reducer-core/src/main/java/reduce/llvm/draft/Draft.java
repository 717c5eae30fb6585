package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.model.IrModule;
import reduce.words.Word;

/**
 * A module while changes are made to it. Changes to whole entities take effect at once. Finer ones
 * are collected, so that any number of them costs one rebuild. One whose target is gone is skipped.
 */
public final class Draft implements Scope {
  private final IrModule original;
  private final Map<Symbol, Entry> entries;
  private final Set<Symbol> touched = new LinkedHashSet<>();

  final Set<Symbol> removed = new HashSet<>();
  final Set<Symbol> released = new HashSet<>();
  final Map<Symbol, BodyChanges> bodies = new LinkedHashMap<>();
  final Map<Symbol, Map<Integer, Term>> items = new LinkedHashMap<>();
  final Map<Symbol, Set<String>> droppedModifiers = new LinkedHashMap<>();
  final Map<Symbol, BitSet> cuts = new LinkedHashMap<>();
  final Map<Symbol, Term> redirects = new LinkedHashMap<>();
  final List<TypeSubstitution> typeSubstitutions = new ArrayList<>();
  final Map<Symbol, Symbol> names = new HashMap<>();
  final Map<Symbol, Map<Local, Local>> localNames = new LinkedHashMap<>();

  Draft(IrModule original) {
    this.original = original;
    this.entries = new LinkedHashMap<>(original.entries());
  }

  @Override
  public Dialect dialect() {
    return original.dialect();
  }

  @Override
  public Map<Symbol, Entry> entries() {
    return entries;
  }

  /** Replaces the entity of the same name, or adds this one at the end. */
  public void put(Entity entity) {
    entries.put(entity.name(), new Entry(entity, dialect()));
    touched.add(entity.name());
  }

  public <T extends Entity> void update(Class<T> sort, Symbol name, UnaryOperator<T> change) {
    find(sort, name).map(change).ifPresent(this::put);
  }

  /** Deletes an entity. Calls of it go too, and other references become null. */
  public void remove(Symbol name) {
    entries.remove(name);
    removed.add(name);
  }

  /** Deletes a global if nothing refers to it once all changes are made. */
  public void release(Symbol name) {
    released.add(name);
  }

  /** Applies a rule to every term of the module. */
  public void rewrite(UnaryOperator<Term> rule) {
    entities().toList().forEach(entity -> put(entity.rewrite(rule)));
  }

  /** Where the changes inside a function are collected. */
  public BodyChanges body(Symbol function) {
    return bodies.computeIfAbsent(function, unused -> new BodyChanges());
  }

  /** Replaces an item of a metadata node or an initialiser; {@link Word#NOTHING} removes it. */
  public void setItem(Symbol owner, int index, Term item) {
    items.computeIfAbsent(owner, unused -> new HashMap<>()).put(index, item);
  }

  /** Deletes characters of an entity's text, which is then parsed again. */
  public void cutText(Symbol owner, int from, int to) {
    cuts.computeIfAbsent(owner, unused -> new BitSet()).set(from, to);
  }

  /** Drops the modifiers of a kind throughout an entity. */
  public void dropModifiers(Symbol owner, String kind) {
    droppedModifiers.computeIfAbsent(owner, unused -> new HashSet<>()).add(kind);
  }

  /** Puts a term in the place of every reference to a symbol. */
  public void redirect(Symbol from, Term to) {
    redirects.put(from, to);
  }

  /** Substitutes a type across the module. */
  public void substituteType(TypeSubstitution substitution) {
    typeSubstitutions.add(substitution);
  }

  public void rename(Symbol from, Symbol to) {
    names.put(from, to);
  }

  public void renameLocals(Symbol function, Map<Local, Local> newNames) {
    localNames.put(function, newNames);
  }

  void replaceReferences(Map<Symbol, ? extends Term> replacements) {
    for (Entity referrer : referrers(replacements.keySet())) {
      put(
          referrer.rewrite(
              term ->
                  term instanceof Symbol && replacements.containsKey(term)
                      ? replacements.get(term)
                      : term));
    }
  }

  IrModule original() {
    return original;
  }

  /** The entities of a class that are new or have changed. */
  <T extends Entity> List<T> touched(Class<T> sort) {
    return touched.stream().flatMap(name -> find(sort, name).stream()).toList();
  }
}
