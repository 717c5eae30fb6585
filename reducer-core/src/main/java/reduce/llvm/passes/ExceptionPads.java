package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;

/** Takes exception pads out of a function, and lets ordinary branches lead to their handlers. */
final class ExceptionPads {
  /** The values that choose a branch in the place of an exception. They become parameters. */
  static final List<Operand> CHOICES =
      List.of(
          new Operand(new Type.Scalar("i1"), new Local("0thrown")),
          new Operand(new Type.Scalar("i32"), new Local("0caught")));

  private static final Term NO_PAD = new Word("none");

  private final Function function;
  private final Set<Local> blocks;

  /** For each pad that goes, the one that it was within. */
  private final Map<Term, Term> parents = new HashMap<>();

  /** Takes the blocks whose pads are to go. A catchswitch must come with its handlers. */
  ExceptionPads(Function function, Set<Local> blocks) {
    this.function = function;
    this.blocks = blocks;
    function.blocks().stream()
        .filter(block -> blocks.contains(block.id()))
        .flatMap(block -> block.instructions().stream().filter(Instruction::isPad))
        .forEach(pad -> parents.put(pad.id(), padNamedBy(pad.operation())));
  }

  Function dissolved() {
    return function.mapBlocks(this::withBranch).mapInstructions(this::outsidePads);
  }

  /** The pad after {@code within} or {@code from}. */
  static Term padNamedBy(Operation operation) {
    List<Local> pads = Terms.only(Local.class, operation.tail());
    return pads.isEmpty() ? NO_PAD : pads.get(0);
  }

  /** The block that an invoke, a catchswitch or a cleanupret unwinds to. */
  static Optional<Local> unwindTarget(Operation exit) {
    List<Local> labels = exit.labels();
    boolean unwinds = Set.of("invoke", "catchswitch", "cleanupret").contains(exit.opcode());
    return unwinds && labels.size() > handlers(exit).size()
        ? Optional.of(labels.get(labels.size() - 1))
        : Optional.empty();
  }

  static List<Local> handlers(Operation exit) {
    return Terms.only(BracketedList.class, exit.tail()).stream()
        .filter(list -> exit.is("catchswitch"))
        .flatMap(list -> Terms.only(Operand.class, list.items()).stream())
        .map(Operand::local)
        .toList();
  }

  /** A block that ends in an invoke, with a call and another terminator in its place. */
  static Block withCall(Block block, Operation terminator) {
    Instruction invoke = block.terminator();
    Operation old = invoke.operation();
    List<Term> modifiers =
        List.copyOf(Terms.only(Modifier.class, Terms.without(old.tail(), "!prof"::equals)));
    List<Instruction> instructions = new ArrayList<>(block.beforeTerminator());
    instructions.add(invoke.with(new Operation("call", old.flags(), old.items(), modifiers)));
    instructions.add(new Instruction(invoke.id().derive("jump"), false, terminator));
    return block.with(instructions);
  }

  private Block withBranch(Block block) {
    Instruction end = block.terminator();
    Operation exit = end.operation();
    if (exit.is("invoke") && exit.isCall()) {
      boolean isCaught = unwindTarget(exit).filter(blocks::contains).isPresent();
      return isCaught ? withCall(block, branch(exit.labels())) : block;
    }
    boolean endsFunclet = exit.is("catchret") || exit.is("cleanupret");
    if (!parents.containsKey(endsFunclet ? padNamedBy(exit) : end.id())) {
      return block;
    }
    List<Local> targets = new ArrayList<>(exit.labels());
    unwindTarget(exit).filter(pad -> !blocks.contains(pad)).ifPresent(targets::remove);
    return block.withTerminator(end.replacedBy(branch(targets)));
  }

  private Operation branch(List<Local> targets) {
    if (targets.isEmpty()) {
      return Operation.plainReturn(function.result());
    } else if (targets.size() == 1) {
      return Operation.jump(targets.get(0));
    }
    boolean isSwitch = targets.size() > 2;
    Operand choice = CHOICES.get(isSwitch ? 1 : 0);
    List<Term> items = new ArrayList<>(List.of(choice));
    for (int i = 0; i < targets.size(); i++) {
      if (isSwitch && i > 0) {
        items.add(choice.withValue(new Word(Integer.toString(i))));
      }
      items.add(Operand.label(targets.get(i)));
    }
    return new Operation(isSwitch ? "switch" : "br", List.of(), items, List.of());
  }

  /** Puts an instruction in the nearest funclet that stays; null for a pad that goes. */
  private @Nullable Instruction outsidePads(Instruction instruction) {
    if (parents.containsKey(instruction.id())) {
      return null;
    }
    Optional<Local> funclet = instruction.operation().funclet();
    if (funclet.isPresent() && nearestThatStays(funclet.get()).equals(NO_PAD)) {
      Operation call = instruction.operation();
      return instruction.with(call.withTail(Terms.without(call.tail(), Modifier.BUNDLES::equals)));
    }
    return funclet.isPresent() || (instruction.isPad() && !instruction.is("landingpad"))
        ? instruction.rewrite(term -> term instanceof Local pad ? nearestThatStays(pad) : term)
        : instruction;
  }

  private Term nearestThatStays(Local pad) {
    Term nearest = pad;
    // The count ends a circle of pads, which only a broken module has.
    for (int steps = 0; steps < parents.size() && parents.containsKey(nearest); steps++) {
      nearest = parents.get(nearest);
    }
    return nearest;
  }
}
