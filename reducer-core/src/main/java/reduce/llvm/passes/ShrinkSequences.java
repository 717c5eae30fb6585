package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/**
 * Replaces an array or vector by its element, or shortens it. Vectors of one length change
 * together, since comparisons, selects and casts tie them to each other.
 */
final class ShrinkSequences implements IrPass {
  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Map<Type, Integer> firstSet = firstSetElements(module);
    Set<Long> vectorLengths = new HashSet<>();
    for (Type.Sequence type : Terms.only(Type.Sequence.class, ModuleTypes.changeable(module))) {
      long length = type.length();
      if (!type.isVector()) {
        list(edits, type.text(), type::equals, length, 1, firstSet.getOrDefault(type, 0));
      } else if (vectorLengths.add(length)) {
        list(
            edits,
            "<" + length + ">",
            t -> t.isVector() && ((Type.Sequence) t).length() == length,
            length,
            2,
            0);
      }
    }
    return edits.stream();
  }

  /**
   * For each type of constant, the first element that is not zero, and so the likeliest to matter.
   */
  private static Map<Type, Integer> firstSetElements(IrModule module) {
    Map<Type, Integer> positions = new HashMap<>();
    for (Operand constant :
        module.all(Variable.class).flatMap(v -> v.find(Operand.class).stream()).toList()) {
      if (constant.value() instanceof BracketedList group) {
        List<Operand> elements = Terms.only(Operand.class, group.items());
        IntStream.range(0, elements.size())
            .filter(i -> !Constants.isZero(elements.get(i).value()))
            .findFirst()
            .ifPresent(i -> positions.putIfAbsent(constant.type(), i));
      }
    }
    return positions;
  }

  private static void list(
      Edits edits, String node, Predicate<Type> affects, long length, long shortest, int survivor) {
    Map<String, TypeSubstitution> typeSubstitutions = new LinkedHashMap<>();
    if (length > 0) {
      typeSubstitutions.put("unwrap " + survivor, TypeSubstitution.unwrap(affects, survivor));
    }
    if (length > shortest) {
      typeSubstitutions.put("shortest", TypeSubstitution.dropElements(affects, shortest, length));
    }
    // Halves find the one element of an initialiser that matters, wherever it is.
    if (length > 1 && shortest == 1) {
      typeSubstitutions.put("second half", TypeSubstitution.dropElements(affects, 0, length / 2));
    }
    if (length / 2 > shortest) {
      typeSubstitutions.put(
          "first half", TypeSubstitution.dropElements(affects, length / 2, length));
    }
    typeSubstitutions.forEach(
        (variant, substitution) ->
            edits.add(node, variant, 0.4, draft -> draft.substituteType(substitution)));
  }
}
