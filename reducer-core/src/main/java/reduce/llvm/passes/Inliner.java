package reduce.llvm.passes;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Phi;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;

/** Puts a copy of a function's body in the place of a call. */
final class Inliner {
  private final Function caller;
  private final Block home;
  private final Instruction call;
  private final Function copy;

  private Inliner(Function caller, Block home, Instruction call, Function callee) {
    this.caller = caller;
    this.home = home;
    this.call = call;
    Function renamed = callee.renameLocals(local -> local.derive("in" + callee.name().text()));
    Map<Local, Term> arguments = new HashMap<>();
    for (Operand parameter : renamed.parameters()) {
      arguments.put(
          parameter.local(),
          ((Operand) call.operation().arguments().get(arguments.size())).value());
    }
    arguments.put(renamed.blocks().get(0).id(), home.id());
    this.copy = renamed.substitute(arguments).mapInstructions(this::atCallSite);
  }

  /** The caller with its first call of a function inlined; empty if no call fits the function. */
  static Optional<Function> inline(Function caller, Function callee) {
    for (Block block : caller.blocks()) {
      for (Instruction instruction : block.beforeTerminator()) {
        Operation call = instruction.operation();
        if (call.calls(callee.name())
            && call.items().get(0).equals(callee.result())
            && Terms.only(Operand.class, call.arguments()).stream()
                .map(Operand::type)
                .toList()
                .equals(callee.type().parameters())) {
          return Optional.of(new Inliner(caller, block, instruction, callee).run());
        }
      }
    }
    return Optional.empty();
  }

  /** The callee's locations are in a scope that is about to go, so all take the call's. */
  private @Nullable Instruction atCallSite(Instruction instruction) {
    Operation operation = instruction.operation();
    if (operation.isDebugInfo()) {
      return null;
    }
    List<Term> tail =
        new ArrayList<>(Terms.without(operation.tail(), Modifier.DEBUG_LOCATION::equals));
    Terms.modifier(call.operation().tail(), Modifier.DEBUG_LOCATION).ifPresent(tail::add);
    return instruction.with(operation.withTail(tail));
  }

  private Function run() {
    int position = home.instructions().indexOf(call);
    List<Instruction> rest = home.instructions().subList(position + 1, home.instructions().size());
    List<Block> body = new ArrayList<>(copy.blocks());
    Map<Local, Term> substitutes = new HashMap<>();
    List<Instruction> allocas =
        body.get(0).instructions().stream().filter(Inliner::isStaticAlloca).toList();
    body.set(
        0,
        new Block(
            home.id(),
            concat(
                home.instructions().subList(0, position),
                body.get(0).map(i -> isStaticAlloca(i) ? null : i).instructions())));
    Local last = continueWith(rest, body, substitutes);

    List<Block> blocks = new ArrayList<>();
    for (Block block : caller.blocks()) {
      blocks.addAll(block.id().equals(home.id()) ? body : List.of(block));
    }
    Set<Local> own = caller.instructions().stream().map(Instruction::id).collect(toSet());
    blocks.replaceAll(
        block -> block.map(i -> i.isPhi() && own.contains(i.id()) ? comingFrom(last, i) : i));
    // SPIR-V wants all variables at the start of the function.
    blocks.set(0, blocks.get(0).with(concat(allocas, blocks.get(0).instructions())));
    return caller.withBlocks(blocks).substitute(substitutes);
  }

  /** Leads the returns to what follows the call, and gives the block that now holds that. */
  private Local continueWith(
      List<Instruction> rest, List<Block> body, Map<Local, Term> substitutes) {
    List<Block> exits = body.stream().filter(block -> block.terminator().is("ret")).toList();
    List<Phi.Incoming> results = new ArrayList<>();
    for (Block exit : exits) {
      exit.terminator()
          .operation()
          .operands()
          .forEach(o -> results.add(new Phi.Incoming(o.value(), exit.id())));
    }
    if (exits.size() == 1) {
      Block exit = exits.get(0);
      results.forEach(result -> substitutes.put(call.id(), result.value()));
      body.set(body.indexOf(exit), exit.with(concat(exit.beforeTerminator(), rest)));
      return exit.id();
    }
    Local join = call.id().derive("join");
    body.replaceAll(
        b ->
            b.terminator().is("ret")
                ? b.withTerminator(b.terminator().replacedBy(Operation.jump(join)))
                : b);
    List<Instruction> phi =
        results.isEmpty()
            ? List.of()
            : List.of(new Instruction(call.id(), true, Phi.of(copy.result(), results)));
    body.add(new Block(join, concat(phi, rest)));
    return join;
  }

  private Instruction comingFrom(Local last, Instruction phi) {
    return phi.with(phi.operation().relabel(block -> block.equals(home.id()) ? last : block));
  }

  private static boolean isStaticAlloca(Instruction instruction) {
    return instruction.is("alloca") && instruction.operation().find(Local.class).isEmpty();
  }

  private static List<Instruction> concat(List<Instruction> first, List<Instruction> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
