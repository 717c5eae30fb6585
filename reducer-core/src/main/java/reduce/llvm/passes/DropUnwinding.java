package reduce.llvm.passes;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/**
 * Drops exception handling: an edge that unwinds, a handler, a pad with or without its code, and a
 * personality that nothing needs.
 */
final class DropUnwinding extends FunctionPass {
  private static final Term TO_CALLER =
      new TermSequence(List.of(new Word("to"), new Word("caller")));

  @Override
  void list(IrModule module, Function function, Edits edits) {
    Set<Local> pads =
        function.blocks().stream().filter(Block::isPad).map(Block::id).collect(toSet());
    if (!pads.isEmpty()) {
      edits.add(function, "pads", 0.3, dissolving(function, pads));
    } else if (Terms.modifier(function.suffix(), "personality").isPresent()
        && function.instructions().stream().noneMatch(i -> i.is("resume"))) {
      edits.add(function, "", 0.05, draft -> draft.dropModifiers(function.name(), "personality"));
    }
    for (Block block : function.blocks()) {
      dropEdges(function, block.terminator(), edits);
      block.instructions().stream()
          .filter(pad -> pad.is("catchswitch") || pad.is("cleanuppad"))
          .forEach(pad -> dropPad(function, block, pad, edits));
    }
  }

  private static void dropEdges(Function function, Instruction end, Edits edits) {
    Operation exit = end.operation();
    if (end.is("invoke") && exit.isCall()) {
      Operation jump = Operation.jump(exit.labels().get(0));
      UnaryOperator<Block> call =
          block -> block.terminator().equals(end) ? ExceptionPads.withCall(block, jump) : block;
      edits.add(Edits.node(function, end.id()), "", 0.2, of(function, now -> now.mapBlocks(call)));
      return;
    }
    ExceptionPads.unwindTarget(exit)
        .ifPresent(pad -> replaceLabel(function, end, pad, TO_CALLER, edits));
    List<Local> handlers = ExceptionPads.handlers(exit);
    if (handlers.size() > 1) {
      handlers.forEach(handler -> replaceLabel(function, end, handler, Word.NOTHING, edits));
    }
  }

  private static void replaceLabel(
      Function function, Instruction end, Local label, Term other, Edits edits) {
    UnaryOperator<Term> rule = term -> term.equals(Operand.label(label)) ? other : term;
    edits.add(
        function,
        end.id(),
        label.id(),
        0.3,
        body -> body.update(end.id(), now -> now.rewriteAll(rule)));
  }

  /** Unwinds past a pad to the next, or keeps its code without it. */
  private static void dropPad(Function function, Block block, Instruction pad, Edits edits) {
    String node = Edits.node(function, block.id());
    function.blocks().stream()
        .map(Block::terminator)
        .filter(
            end ->
                end.equals(pad)
                    || (end.is("cleanupret")
                        && ExceptionPads.padNamedBy(end.operation()).equals(pad.id())))
        .flatMap(end -> ExceptionPads.unwindTarget(end.operation()).stream())
        .findFirst()
        .ifPresent(next -> edits.add(node, "skip", 0.3, skipping(function, block.id(), next)));
    boolean isOnlyInvoked =
        function.blocks().stream()
            .map(each -> each.terminator().operation())
            .filter(exit -> ExceptionPads.unwindTarget(exit).equals(Optional.of(block.id())))
            .allMatch(exit -> exit.is("invoke"));
    if (isOnlyInvoked) {
      Set<Local> blocks = new HashSet<>(ExceptionPads.handlers(pad.operation()));
      blocks.add(block.id());
      edits.add(node, "dissolve", 0.4, dissolving(function, blocks));
    }
  }

  private static Change skipping(Function function, Local pad, Local next) {
    UnaryOperator<Local> label = target -> target.equals(pad) ? next : target;
    return of(
        function,
        now ->
            now.mapInstructions(i -> i.isTerminator() ? i.with(i.operation().relabel(label)) : i));
  }

  private static Change dissolving(Function function, Set<Local> blocks) {
    Change dissolve = of(function, now -> new ExceptionPads(now, blocks).dissolved());
    return draft -> {
      dissolve.applyTo(draft);
      ExceptionPads.CHOICES.forEach(
          choice -> draft.body(function.name()).makeParameter(choice.local()));
    };
  }

  private static Change of(Function function, UnaryOperator<Function> change) {
    return draft -> draft.update(Function.class, function.name(), change);
  }
}
