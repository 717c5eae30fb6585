package reduce.llvm.passes;

import java.util.List;
import java.util.Set;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Makes an atomic operation relaxed. Loads and stores lose their ordering as a modifier. */
final class WeakenOrderings extends FunctionPass {
  private static final Set<String> STRONG = Set.of("seq_cst", "acq_rel");

  @Override
  void list(IrModule module, Function function, Edits edits) {
    for (Instruction instruction : function.instructions()) {
      Word weakest = new Word(instruction.is("fence") ? "acquire" : "monotonic");
      List<Term> tail = instruction.operation().tail();
      List<Term> weaker =
          Terms.map(tail, t -> t instanceof Word w && STRONG.contains(w.text()) ? weakest : t);
      if (!weaker.equals(tail)) {
        Local id = instruction.id();
        edits.add(function, id, "", 0.1, body -> body.update(id, old -> old.withTail(weaker)));
      }
    }
  }
}
