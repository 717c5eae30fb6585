package reduce.llvm.passes;

import static java.util.function.Predicate.not;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Variations: a like opcode or intrinsic, or blocks in dominance order. */
final class VaryInstructions extends FunctionPass {
  private static final Pattern INTRINSIC =
      Pattern.compile("@llvm\\.([a-z.]+?)((?:\\.[a-z]+\\d\\w*)+)");

  /** An opcode gives way to the other of the first pair that has it. */
  private static final List<List<String>> ALIKE =
      pairs(
          "add mul, sub add, udiv mul, sdiv udiv, urem udiv, srem urem, shl lshr, ashr lshr, and or, xor or,"
              + " fadd fmul, fsub fadd, fdiv fmul, frem fdiv, zext sext, uitofp sitofp, fptoui fptosi");

  /** The same for intrinsics, of which each pair has one prototype. */
  private static final List<List<String>> ALIKE_INTRINSICS =
      pairs(
          "uadd.sat umax, sadd.sat smax, usub.sat umin, ssub.sat smin, ushl.sat umax, sshl.sat smax, ucmp scmp,"
              + " uadd.with.overflow umul.with.overflow, sadd.with.overflow uadd.with.overflow,"
              + " usub.with.overflow uadd.with.overflow, ssub.with.overflow usub.with.overflow,"
              + " smul.with.overflow umul.with.overflow, fshl fshr, ctlz cttz, bswap ctpop, bitreverse ctpop,"
              + " minnum maxnum, minimum minnum, maximum maxnum, fma fmuladd, memmove memcpy, fptosi.sat fptoui.sat");

  private final Suspects suspects;

  VaryInstructions(Suspects suspects) {
    this.suspects = suspects;
  }

  @Override
  void list(IrModule module, Function function, Edits edits) {
    reorder(function, edits);
    for (Instruction instruction : function.instructions()) {
      Operation operation = instruction.operation();
      double named = suspects.include(instruction) ? 0.3 : 0;
      alike(operation.opcode(), ALIKE)
          .ifPresent(
              opcode ->
                  edits.add(
                      operation.opcode(),
                      opcode,
                      0.3 + 1.5 * named,
                      swap(
                          function,
                          instruction,
                          new Operation(
                              opcode, operation.flags(), operation.items(), operation.tail()))));
      operation.callee().ifPresent(callee -> varyIntrinsic(callee, module, edits));
    }
  }

  private static List<List<String>> pairs(String text) {
    return Stream.of(text.split(", ")).map(pair -> List.of(pair.split(" "))).toList();
  }

  private static Optional<String> alike(String name, List<List<String>> pairs) {
    return pairs.stream()
        .filter(pair -> pair.contains(name))
        .map(pair -> pair.get(1 - pair.indexOf(name)))
        .findFirst();
  }

  private static void varyIntrinsic(Symbol callee, IrModule module, Edits edits) {
    Matcher name = INTRINSIC.matcher(callee.text());
    if (name.matches()) {
      alike(name.group(1), ALIKE_INTRINSICS)
          .map(other -> new Symbol("@llvm." + other + name.group(2)))
          .filter(not(module.entries()::containsKey))
          .ifPresent(
              other ->
                  edits.add(
                      callee.text(), other.text(), 0.75, draft -> draft.rename(callee, other)));
    }
  }

  /** LLVM lets a block stand before its dominator, but SPIR-V does not. */
  private static void reorder(Function function, Edits edits) {
    List<Block> blocks = function.blocks();
    // Moving a block would renumber the labels and values that have no name.
    if (!blocks.stream().skip(1).allMatch(VaryInstructions::isNamedThroughout)) {
      return;
    }
    List<Local> order = function.flow().reversePostOrder();
    for (int at = 1; at < blocks.size() && order.size() == blocks.size(); at++) {
      Local early = blocks.get(at).id();
      for (Block late : blocks.subList(at + 1, blocks.size())) {
        if (function.flow().dominates(late.id(), early)) {
          List<Block> sorted =
              blocks.stream()
                  .sorted(Comparator.comparingInt(block -> order.indexOf(block.id())))
                  .toList();
          edits.add(
              "",
              "the blocks in dominance order",
              0.9,
              draft -> draft.put(function.withBlocks(sorted)));
          return;
        }
      }
    }
  }

  private static boolean isNamedThroughout(Block block) {
    return block.id().isNamed()
        && block.instructions().stream().allMatch(each -> !each.hasResult() || each.id().isNamed());
  }

  private static Change swap(Function function, Instruction old, Operation replacement) {
    return draft -> draft.body(function.name()).update(old.id(), unused -> replacement);
  }
}
