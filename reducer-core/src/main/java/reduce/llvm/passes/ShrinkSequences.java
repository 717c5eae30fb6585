package reduce.llvm.passes;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.edit.Reshape;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Terms;
import reduce.llvm.model.Type;

/**
 * Replaces an array or vector by its element, or shortens it. Vectors of one length change
 * together, since comparisons, selects and casts tie them to each other.
 */
final class ShrinkSequences implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Set<Long> vectorLengths = new HashSet<>();
    for (Type.Sequence type : Terms.only(Type.Sequence.class, ModuleTypes.changeable(module))) {
      long length = type.length();
      if (!type.isVector()) {
        list(edits, type.text(), type::equals, length, 1);
      } else if (vectorLengths.add(length)) {
        list(
            edits,
            "<" + length + ">",
            t -> t.isVector() && ((Type.Sequence) t).length() == length,
            length,
            2);
      }
    }
    return edits.stream();
  }

  private static void list(
      Edits edits, String node, Predicate<Type> affects, long length, long shortest) {
    Map<String, Reshape> reshapes = new LinkedHashMap<>();
    if (length > 0) {
      reshapes.put("unwrap", Reshape.unwrap(affects, 0));
    }
    if (length > shortest) {
      reshapes.put("shortest", Reshape.dropElements(affects, shortest, length));
    }
    // Halves find the one element of an initialiser that matters, wherever it is.
    if (length > 1 && shortest == 1) {
      reshapes.put("second half", Reshape.dropElements(affects, 0, length / 2));
    }
    if (length / 2 > shortest) {
      reshapes.put("first half", Reshape.dropElements(affects, length / 2, length));
    }
    reshapes.forEach(
        (variant, reshape) -> edits.add(node, variant, 0.4, draft -> draft.reshape(reshape)));
  }
}
