package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Makes the accesses of a small module volatile and its callees noinline, with a fence for an
 * effect. That adds to the module, but lets the code go that is there only to keep an optimiser
 * from deleting them.
 */
final class Pin implements IrPass {
  private static final String KIND = "pin";
  private static final Local EFFECT = new Local("0pin");
  private static final int FEWEST_INSTRUCTIONS = 3;
  private static final int MOST_INSTRUCTIONS = 30;

  /** What comes before the attributes of a function. */
  private static final Set<String> LEADING =
      Set.of("unnamed_addr", "local_unnamed_addr", Modifier.ADDRESS_SPACE);

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    int instructions = module.functions().mapToInt(f -> f.removableInstructions().size()).sum();
    Edits edits = new Edits();
    if (instructions >= FEWEST_INSTRUCTIONS && instructions <= MOST_INSTRUCTIONS) {
      for (Function function : module.functions().toList()) {
        if (function.instructions().stream().anyMatch(Pin::isLoose)) {
          edits.add(
              function.name().text() + " accesses",
              "",
              0.1,
              draft ->
                  draft.update(
                      Function.class, function.name(), f -> f.mapInstructions(Pin::withVolatile)));
        }
        if (module.referrers(Set.of(function.name())).stream()
            .noneMatch(Function.class::isInstance)) {
          continue;
        }
        if (function.instructions().stream().noneMatch(i -> i.is("store") || i.is("fence"))) {
          edits.add(
              function.name().text() + " effect",
              "",
              0.2,
              draft -> draft.update(Function.class, function.name(), Pin::withEffect));
        }
        if (mayBeInlined(function, module)) {
          edits.add(
              function,
              "",
              0.1,
              draft -> draft.update(Function.class, function.name(), Pin::withNoInline));
        }
      }
    }
    return edits.stream();
  }

  private static boolean isLoose(Instruction instruction) {
    Operation operation = instruction.operation();
    return (operation.is("load") || operation.is("store"))
        && !operation.items().isEmpty()
        && Terms.modifier(operation.flags(), "volatile").isEmpty();
  }

  private static Instruction withVolatile(Instruction instruction) {
    Operation old = instruction.operation();
    List<Term> flags = new ArrayList<>(old.flags());
    flags.add(pin("volatile"));
    return isLoose(instruction)
        ? instruction.with(new Operation(old.opcode(), flags, old.items(), old.tail()))
        : instruction;
  }

  private static boolean mayBeInlined(Function function, IrModule module) {
    Stream<Modifier> grouped =
        new TermSequence(function.suffix())
            .find(Symbol.class).stream()
                .flatMap(group -> module.find(Definition.class, group).stream())
                .flatMap(group -> group.find(Modifier.class).stream());
    return Stream.concat(Terms.only(Modifier.class, function.suffix()).stream(), grouped)
        .noneMatch(attribute -> attribute.kind().endsWith("inline"));
  }

  private static Function withNoInline(Function function) {
    List<Term> suffix = new ArrayList<>(function.suffix());
    suffix.add(suffix.size() - Terms.without(suffix, LEADING::contains).size(), pin("noinline"));
    return function.withModifiers(function.prefix(), suffix);
  }

  private static Function withEffect(Function function) {
    Block entry = function.blocks().get(0);
    Operation fence =
        new Operation("fence", List.of(pin("")), List.of(), List.of(new Word("acquire")));
    List<Instruction> instructions = new ArrayList<>(entry.beforeTerminator());
    instructions.add(new Instruction(EFFECT, false, fence));
    instructions.add(entry.terminator());
    return function.mapBlocks(
        block -> block.id().equals(entry.id()) ? block.with(instructions) : block);
  }

  /** Pins are a kind of their own, so that one edit takes them all out again. */
  private static Modifier pin(String word) {
    return new Modifier(KIND, List.of(new Word(word)));
  }
}
