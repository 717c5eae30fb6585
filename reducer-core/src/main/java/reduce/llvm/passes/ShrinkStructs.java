package reduce.llvm.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Indices;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/** Replaces a structure by one of its fields, or drops fields that no index picks. */
final class ShrinkStructs implements IrPass {
  /** Of a structure that no index looks into, so many fields are tried in its place. */
  private static final int MAX_TRIED = 3;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Map<Type, Set<Integer>> picked = pickedFields(module);
    Edits edits = new Edits();
    for (Type.Struct struct : Terms.only(Type.Struct.class, ModuleTypes.changeable(module))) {
      Set<Integer> used = picked.getOrDefault(struct, Set.of());
      int count = struct.fields().size();
      for (int field = 0; field < count; field++) {
        if (used.isEmpty() ? count <= MAX_TRIED : used.equals(Set.of(field))) {
          add(
              edits,
              struct,
              "unwrap " + field,
              0.5,
              TypeSubstitution.unwrap(struct::equals, field));
        }
      }
      dropRanges(edits, struct, used);
    }
    return edits.stream();
  }

  /** Offers the ranges of a bisection, the longest first. */
  private static void dropRanges(Edits edits, Type.Struct struct, Set<Integer> used) {
    int count = struct.fields().size();
    for (int length = Integer.highestOneBit(Math.max(count - 1, 0)); length > 0; length /= 2) {
      for (int to = count; to > 0; to -= length) {
        int from = Math.max(to - length, 0);
        if (IntStream.range(from, to).noneMatch(used::contains)) {
          add(
              edits,
              struct,
              "drop " + from + " " + to,
              0.4,
              TypeSubstitution.dropElements(struct::equals, from, to));
        }
      }
    }
  }

  private static void add(
      Edits edits, Type type, String variant, double risk, TypeSubstitution substitution) {
    edits.add(type.text(), variant, risk, draft -> draft.substituteType(substitution));
  }

  private static Map<Type, Set<Integer>> pickedFields(IrModule module) {
    Map<Type, Set<Integer>> picked = new HashMap<>();
    for (Operation operation :
        module.entities().flatMap(e -> e.find(Operation.class).stream()).toList()) {
      for (Indices.Step step : Indices.steps(operation, module)) {
        Constants.integer(operation.items().get(step.item()))
            .ifPresent(picked.computeIfAbsent(step.aggregate(), unused -> new HashSet<>())::add);
      }
    }
    return picked;
  }
}
