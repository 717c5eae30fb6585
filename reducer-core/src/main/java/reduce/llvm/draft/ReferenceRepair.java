package reduce.llvm.draft;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Verbatim;
import reduce.llvm.ir.Word;

/** Mends the references to entities that are gone or redirected. */
final class ReferenceRepair {
  private static final Word NULL = new Word("null");

  private ReferenceRepair() {}

  static void run(Draft draft) {
    draft.replaceReferences(followed(draft.redirects));
    for (Definition group : draft.touched(Definition.class)) {
      if (group.name().isAttributeGroup() && group.find(Modifier.class).isEmpty()) {
        draft.remove(group.name());
      }
    }
    while (!draft.removed.isEmpty()) {
      Set<Symbol> gone = new HashSet<>(draft.removed);
      draft.removed.clear();
      for (Entity referrer : draft.referrers(gone)) {
        mend(referrer, gone).ifPresentOrElse(draft::put, () -> draft.remove(referrer.name()));
      }
    }
  }

  /** Where each redirect ends, if its target is redirected too. One in a ring ends in the ring. */
  private static Map<Symbol, Term> followed(Map<Symbol, Term> redirects) {
    Map<Symbol, Term> ends = new HashMap<>();
    for (Symbol start : redirects.keySet()) {
      Set<Symbol> path = new HashSet<>();
      Term at = start;
      while (at instanceof Symbol name && redirects.containsKey(name) && path.add(name)) {
        at = ends.getOrDefault(name, redirects.get(name));
      }
      for (Symbol passed : path) {
        ends.put(passed, at);
      }
    }
    return ends;
  }

  /** The entity without its references to what is gone; empty if it must go as well. */
  private static Optional<Entity> mend(Entity referrer, Set<Symbol> gone) {
    if (referrer instanceof Variable list && list.name().isReserved()) {
      return withoutElements(list, gone);
    } else if (referrer.name().isGlobal()
        && (referrer instanceof Definition || referrer instanceof Verbatim)) {
      return Optional.empty();
    }
    Entity rest = referrer instanceof Function caller ? withoutCalls(caller, gone) : referrer;
    return Optional.of(
        rest.rewrite(
            term -> {
              if (term instanceof Symbol symbol && symbol.isGlobal() && gone.contains(symbol)) {
                return NULL;
              }
              return term instanceof Modifier && mentions(term, gone) ? Word.NOTHING : term;
            }));
  }

  private static Function withoutCalls(Function caller, Set<Symbol> gone) {
    return caller.mapInstructions(
        instruction -> {
          Operation call = instruction.operation();
          if (!call.isCall() || !mentions(call.operand(Operation.CALLEE).value(), gone)) {
            return instruction;
          }
          return instruction.isTerminator()
              ? instruction.replacedBy(Operation.jump(call.labels().get(0)))
              : null;
        });
  }

  /** Lists such as {@code llvm.used} may hold no null. */
  private static Optional<Entity> withoutElements(Variable list, Set<Symbol> gone) {
    if (list.content().value() instanceof BracketedList elements
        && list.content().type() instanceof Type.Sequence type) {
      BracketedList rest =
          elements.map(element -> mentions(element, gone) ? Word.NOTHING : element);
      if (!rest.items().isEmpty()) {
        return Optional.of(
            list.withContent(new Operand(type.withLength(rest.items().size()), rest)));
      }
    }
    return Optional.empty();
  }

  private static boolean mentions(Term term, Set<Symbol> symbols) {
    return term.find(Symbol.class).stream().anyMatch(symbols::contains);
  }
}
