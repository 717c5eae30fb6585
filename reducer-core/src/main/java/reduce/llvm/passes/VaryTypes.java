package reduce.llvm.passes;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Variations: a more usual width, length or address space, wherever a type is named. */
record VaryTypes(Suspects suspects) implements IrPass {
  private static final Type FLOAT = new Type.Scalar("float");
  private static final List<Integer> USUAL_BITS = List.of(8, 16, 32, 64);
  private static final Set<Long> USUAL_LANES = Set.of(2L, 3L, 4L);
  private static final String GLOBAL = "1";
  private static final String LOCAL = "3";
  private static final String GENERIC = "4";

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    Set<String> spaces = new LinkedHashSet<>();
    for (Type type : ModuleTypes.changeable(module)) {
      if (type instanceof Type.Pointer pointer) {
        spaces.add(pointer.space());
      } else {
        vary(type, edits);
      }
    }
    module.all(Variable.class).forEach(variable -> spaces.add(variable.addressSpace()));
    spaces.remove("");
    Terms.only(Type.Pointer.class, List.copyOf(ModuleTypes.fixed(module)))
        .forEach(ofBuiltin -> spaces.remove(ofBuiltin.space()));
    boolean isCast =
        module
            .entities()
            .flatMap(entity -> entity.find(Operation.class).stream())
            .anyMatch(operation -> operation.is("addrspacecast"));
    for (String space : spaces) {
      // Only the generic space may be cast to and from.
      String other =
          isCast && !spaces.contains(GENERIC) ? GENERIC : space.equals(GLOBAL) ? LOCAL : GLOBAL;
      edits.add(spelt(space), spelt(other), isCast ? 0.8 : 0.6, draft -> move(draft, space, other));
    }
    return edits.stream();
  }

  private void vary(Type type, Edits edits) {
    int bits = type.integerBits();
    double named = suspects.include(type) ? 0.2 : 0;
    if (bits > 1 && !USUAL_BITS.contains(bits)) {
      int usual = USUAL_BITS.stream().filter(wider -> wider > bits).findFirst().orElse(64);
      swap(type, new Type.Scalar("i" + usual), 0.75 + named, edits);
    } else if (bits > 1) {
      swap(type, bits == 32 ? new Type.Scalar("i64") : Types.INT, bits == 32 ? 0.15 : 0.55, edits);
    } else if (type.floatBits() > 0) {
      boolean isFloat = type.equals(FLOAT);
      swap(type, isFloat ? new Type.Scalar("double") : FLOAT, isFloat ? 0.15 : 0.7, edits);
    } else if (type instanceof Type.Sequence sequence) {
      if (sequence.length() == 0) {
        swap(type, sequence.withLength(1), 0.75 + named, edits);
      } else if (type.isVector() && !USUAL_LANES.contains(sequence.length())) {
        swap(type, sequence.withLength(4), 0.75 + named, edits);
      }
      if (sequence.length() > 0) {
        unwrap(sequence, edits);
      }
    } else if (type instanceof Type.Struct struct && struct.packed()) {
      swap(type, new Type.Struct(struct.fields(), false), 0.75, edits);
    }
  }

  private static void swap(Type type, Type other, double risk, Edits edits) {
    TypeSubstitution substitution = TypeSubstitution.swap(type::equals, old -> other);
    edits.add(type.text(), other.text(), risk, draft -> draft.substituteType(substitution));
  }

  /** Vectors of one length change together, since comparisons and selects tie them. */
  private static void unwrap(Type.Sequence sequence, Edits edits) {
    Predicate<Type> affects =
        sequence.isVector()
            ? type -> type.isVector() && ((Type.Sequence) type).length() == sequence.length()
            : sequence::equals;
    edits.add(
        sequence.text(),
        sequence.element().text(),
        0.65,
        draft -> draft.substituteType(TypeSubstitution.unwrap(affects, 0)));
  }

  private static String spelt(String space) {
    return Modifier.ADDRESS_SPACE + "(" + space + ")";
  }

  private static void move(Draft draft, String space, String other) {
    draft.rewrite(
        term ->
            term instanceof Modifier modifier && modifier.kind().equals(Modifier.ADDRESS_SPACE)
                ? modifier.rewrite(part -> part.equals(new Word(space)) ? new Word(other) : part)
                : term);
    draft.substituteType(
        TypeSubstitution.swap(
            type -> type instanceof Type.Pointer pointer && pointer.space().equals(space),
            pointer -> new Type.Pointer(((Type.Pointer) pointer).pointee(), other)));
  }
}
