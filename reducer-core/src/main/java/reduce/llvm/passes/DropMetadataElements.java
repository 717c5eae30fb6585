package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.support.Deletions;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Drops an element of a metadata tuple, with all that only it led to. */
final class DropMetadataElements implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Symbol> tuples = new ArrayList<>(module.nodes(BracketedList::isTuple));
    // Leaves come last in a module. Cutting them first loses the failure less often.
    Collections.reverse(tuples);
    return of(module, tuples, Deletions.crowding(tuples.size()));
  }

  /** The edits of some tuples, with their risks scaled. */
  static Stream<Edit<Change>> of(IrModule module, List<Symbol> tuples, double scale) {
    TupleRules rules = new TupleRules(module);
    Edits edits = new Edits();
    for (Symbol tuple : tuples) {
      List<Term> elements = module.node(tuple).orElseThrow().items();
      double risk = tuple.equals(DebugInfo.FLAGS) ? 0.02 : 0.8 / elements.size() * scale;
      Map<Term, Integer> repeats = new HashMap<>();
      for (int i = 0; i < elements.size(); i++) {
        int index = i;
        Term element = elements.get(i);
        // By content, since positions shift as elements go.
        String node =
            tuple.text() + " " + element.text() + " " + repeats.merge(element, 1, Integer::sum);
        if (rules.mayDrop(tuple, index)) {
          edits.add(node, "", risk, draft -> draft.setItem(tuple, index, Word.NOTHING));
        }
      }
    }
    return edits.stream();
  }
}
