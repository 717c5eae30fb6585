package reduce.llvm.draft;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;

/** Makes a plain call of a {@code musttail} one that no longer stands in for its caller. */
final class TailCallRepair {
  private static final String MUST = "musttail";
  private static final Word FORWARDED = new Word("...");

  private TailCallRepair() {}

  static void run(Draft draft) {
    for (Function function : draft.touched(Function.class)) {
      if (function.instructions().stream().anyMatch(TailCallRepair::isForced)) {
        draft.put(function.mapBlocks(block -> block.map(i -> mended(i, block, function))));
      }
    }
  }

  /** Only a forced call may forward variadic arguments, so that counts as one too. */
  private static boolean isForced(Instruction instruction) {
    Operation call = instruction.operation();
    return call.isCall()
        && (Terms.modifier(call.flags(), MUST).isPresent() || call.items().contains(FORWARDED));
  }

  private static Instruction mended(Instruction instruction, Block block, Function caller) {
    if (!isForced(instruction)
        || (endsBlock(instruction, block) && matches(instruction.operation(), caller))) {
      return instruction;
    }
    return instruction.rewrite(
        term ->
            term.equals(FORWARDED) ? Word.NOTHING : Modifiers.dropping(Set.of(MUST)).apply(term));
  }

  private static boolean endsBlock(Instruction call, Block block) {
    List<Instruction> body = block.beforeTerminator();
    Operation exit = block.terminator().operation();
    return exit.is("ret")
        && !body.isEmpty()
        && body.get(body.size() - 1).equals(call)
        && exit.operands().stream().allMatch(result -> result.value().equals(call.id()));
  }

  private static boolean matches(Operation call, Function caller) {
    List<Operand> arguments = Terms.only(Operand.class, call.arguments());
    return Terms.modifier(call.flags(), MUST).isPresent()
        && call.items().get(0).equals(caller.variadic() ? caller.type() : caller.result())
        && arguments.stream().map(Operand::type).toList().equals(caller.type().parameters())
        && passing(call.flags(), arguments).equals(passing(caller.prefix(), caller.parameters()));
  }

  /** The convention, and the attributes that say how each argument is passed. */
  private static List<List<Term>> passing(List<Term> head, List<Operand> parameters) {
    return Stream.concat(Stream.of(head), parameters.stream().map(Operand::attributes))
        .map(modifiers -> Terms.without(modifiers, kind -> !Modifiers.affectsPassing(kind)))
        .toList();
  }
}
