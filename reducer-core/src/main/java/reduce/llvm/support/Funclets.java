package reduce.llvm.support;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;

/**
 * Finds control flow that ignores the bounds of an exception handler. The verifier accepts most of
 * it, and back ends turn it into {@code unreachable} or crash.
 */
final class Funclets {
  /** Stands for the code outside all funclets. */
  private static final Term NO_PAD = new Word("none");

  private final Map<Local, Block> blocks = new HashMap<>();
  private final Map<Term, Term> parents = new HashMap<>();
  private final Map<Local, Term> owners = new HashMap<>();
  private final Deque<Block> pending = new ArrayDeque<>();
  private final Set<String> faults = new HashSet<>();

  private Funclets(Function function) {
    for (Block block : function.blocks()) {
      blocks.put(block.id(), block);
      padOf(block).ifPresent(pad -> parents.put(pad.id(), firstLocal(pad.operation())));
    }
    enter(function.blocks().get(0).id(), NO_PAD);
    while (!pending.isEmpty()) {
      visit(pending.remove());
    }
  }

  static Set<String> faults(Function function) {
    return Terms.modifier(function.suffix(), "personality").isPresent()
            && !function.blocks().isEmpty()
        ? new Funclets(function).faults
        : Set.of();
  }

  private void visit(Block block) {
    Term pad = owners.getOrDefault(block.id(), NO_PAD);
    for (Instruction instruction : block.instructions()) {
      Operation call = instruction.operation();
      if (call.isCall() && !bundleOf(call).equals(pad)) {
        boolean needsNone = call.callsFamily("@llvm.") && bundleOf(call).equals(NO_PAD);
        addIf(!needsNone, "a call names another funclet than its own");
      }
    }
    Operation exit = block.terminator().operation();
    boolean endsFunclet = exit.is("catchret") || exit.is("cleanupret");
    addIf(endsFunclet && !firstLocal(exit).equals(pad), "a funclet ends in another");
    addIf(exit.is("ret") && !pad.equals(NO_PAD), "a funclet returns from the function");
    boolean mayUnwind = exit.is("invoke") || exit.is("catchswitch") || exit.is("cleanupret");
    // The parent of a catchpad is its catchswitch.
    Term next = exit.is("catchret") ? parentOf(parentOf(pad)) : pad;
    for (Local successor : block.successors()) {
      Block target = blocks.get(successor);
      addIf(!mayUnwind && target != null && target.isPad(), "a branch enters a pad");
      enter(successor, next);
    }
  }

  private void enter(Local id, Term from) {
    Block block = blocks.get(id);
    if (block == null) {
      return;
    }
    Term owner = padOf(block).<Term>map(Instruction::id).orElse(from);
    Term earlier = owners.putIfAbsent(id, owner);
    if (earlier == null) {
      pending.add(block);
    } else {
      addIf(!earlier.equals(owner), "a branch leaves a funclet");
    }
  }

  private void addIf(boolean holds, String fault) {
    if (holds) {
      faults.add(fault);
    }
  }

  private Term parentOf(Term pad) {
    return parents.getOrDefault(pad, NO_PAD);
  }

  /** A landingpad opens no funclet, and its handler may branch anywhere. */
  private static Optional<Instruction> padOf(Block block) {
    return block.instructions().stream().filter(i -> i.isPad() && !i.is("landingpad")).findFirst();
  }

  /** The pad after {@code within} or {@code from}. */
  private static Term firstLocal(Operation operation) {
    return Terms.only(Local.class, operation.tail()).stream()
        .<Term>map(pad -> pad)
        .findFirst()
        .orElse(NO_PAD);
  }

  private static Term bundleOf(Operation call) {
    return call.funclet().<Term>map(pad -> pad).orElse(NO_PAD);
  }
}
