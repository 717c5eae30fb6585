package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Drops an operation, with its arguments, from every copy of a {@code DIExpression}. */
final class ShortenExpressions implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    module
        .entities()
        .flatMap(entity -> entity.find(BracketedList.class).stream())
        .filter(group -> group.kind().equals("DIExpression"))
        .distinct()
        .forEach(expression -> list(expression, edits));
    return edits.stream();
  }

  private static void list(BracketedList expression, Edits edits) {
    List<Term> items = expression.items();
    Set<List<Term>> shorter = new LinkedHashSet<>();
    if (!items.isEmpty() && !items.contains(new Word("DW_OP_LLVM_arg"))) {
      shorter.add(List.of());
    }
    int to = items.size();
    for (int from = to - 1; from >= 0; from--) {
      if (items.get(from).text().startsWith("DW_OP_")) {
        List<Term> rest = new ArrayList<>(items);
        rest.subList(from, to).clear();
        // The verifier refuses a swap that has nothing to work on.
        if (!rest.equals(List.of(new Word("DW_OP_swap")))) {
          shorter.add(rest);
        }
        to = from;
      }
    }
    for (List<Term> rest : shorter) {
      BracketedList replacement = expression.withItems(rest);
      edits.add(
          expression.text(),
          replacement.text(),
          0.3,
          draft -> draft.rewrite(t -> t.equals(expression) ? replacement : t));
    }
  }
}
