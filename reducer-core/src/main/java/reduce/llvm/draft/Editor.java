package reduce.llvm.draft;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;

/** Makes changes to a module, and repairs what they break in fixed steps. */
public final class Editor {
  private Editor() {}

  /** The changed module; empty if the changes conflict or make nonsense. */
  public static Optional<IrModule> apply(IrModule module, Consumer<Draft> changes) {
    Draft draft = new Draft(module);
    try {
      changes.accept(draft);
      draft.cuts.forEach((owner, cuts) -> cutText(draft, owner, cuts));
      draft.items.forEach((owner, items) -> setItems(draft, owner, items));
      draft.bodies.forEach((name, body) -> draft.update(Function.class, name, body::applyTo));
      draft.droppedModifiers.forEach((owner, kinds) -> dropModifiers(draft, owner, kinds));
      ReferenceRepair.run(draft);
      ControlFlowRepair.run(draft);
      SignatureRepair.run(draft);
      draft.typeSubstitutions.forEach(substitution -> Retyping.run(draft, substitution));
      TailCallRepair.run(draft);
      CrossReferenceCheck.refuseBroken(draft);
      DegenerateCodeCheck.refuse(draft);
    } catch (Conflict conflict) {
      return Optional.empty();
    }
    DeadEntitySweep.run(draft);
    return Renaming.finish(draft);
  }

  private static void cutText(Draft draft, Symbol owner, BitSet cuts) {
    String text = requireNonNull(draft.original().entries().get(owner)).text();
    StringBuilder rest = new StringBuilder();
    for (int at = cuts.nextClearBit(0); at < text.length(); at = cuts.nextClearBit(at + 1)) {
      rest.append(text.charAt(at));
    }
    Entity shorter =
        ModuleParser.entityIn(draft, rest.toString()).orElseThrow(() -> new Conflict("unreadable"));
    draft.update(Entity.class, owner, old -> shorter.withName(owner));
  }

  private static void setItems(Draft draft, Symbol owner, Map<Integer, Term> items) {
    UnaryOperator<Term> change =
        value -> {
          if (!(value instanceof BracketedList group)) {
            return value;
          }
          // Another change may have put a shorter list here.
          List<Term> changed =
              IntStream.range(0, group.items().size())
                  .mapToObj(at -> items.getOrDefault(at, group.items().get(at)))
                  .toList();
          return group.withItems(Terms.map(changed, UnaryOperator.identity()));
        };
    draft.update(Definition.class, owner, node -> node.withValue(change.apply(node.value())));
    draft.update(
        Variable.class,
        owner,
        variable ->
            variable.withContent(
                variable.content().withValue(change.apply(variable.content().value()))));
  }

  private static void dropModifiers(Draft draft, Symbol owner, Set<String> kinds) {
    draft.update(Entity.class, owner, entity -> entity.rewrite(Modifiers.dropping(kinds)));
  }
}
