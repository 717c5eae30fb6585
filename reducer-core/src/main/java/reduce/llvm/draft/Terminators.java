package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;

/** Builds terminators with fewer edges. */
public final class Terminators {
  private Terminators() {}

  /** A jump that keeps a terminator's attachments, of which loop metadata can matter. */
  public static Operation jumpLike(Operation terminator, Local target) {
    List<Term> attachments = terminator.isCall() ? List.of() : withoutWeights(terminator);
    return Operation.jump(target).withTail(List.copyOf(Terms.only(Modifier.class, attachments)));
  }

  /** A switch with only the cases whose value and label pass a test. */
  public static Operation keepCases(Operation switchOn, BiPredicate<Operand, Local> keeps) {
    List<Term> items = new ArrayList<>(switchOn.items().subList(0, 2));
    for (int i = 2; i < switchOn.items().size(); i += 2) {
      if (keeps.test(switchOn.operand(i), switchOn.operand(i + 1).local())) {
        items.addAll(switchOn.items().subList(i, i + 2));
      }
    }
    return switchOn.withItems(items).withTail(withoutWeights(switchOn));
  }

  /** A terminator whose edges lead to new targets. An edge that has none is dropped. */
  static Instruction retarget(
      Instruction terminator, Map<Local, Local> targets, Set<Local> pads, Type result) {
    Operation old = terminator.operation();
    List<Local> left = targets.values().stream().distinct().filter(t -> !pads.contains(t)).toList();
    if (left.isEmpty()) {
      return terminator.replacedBy(Operation.plainReturn(result));
    }
    UnaryOperator<Local> target = block -> targets.getOrDefault(block, left.get(0));
    if (old.is("switch") && left.size() > 1) {
      return terminator.with(keepCases(old, (value, b) -> targets.containsKey(b)).relabel(target));
    }
    boolean keepsEveryEdge = targets.keySet().containsAll(old.labels());
    return keepsEveryEdge && (left.size() > 1 || old.isCall() || old.is("catchret"))
        ? terminator.with(old.relabel(target))
        : terminator.replacedBy(jumpLike(old, left.get(0)));
  }

  /** Branch weights must be as many as the edges. */
  private static List<Term> withoutWeights(Operation terminator) {
    return Terms.without(terminator.tail(), "!prof"::equals);
  }
}
