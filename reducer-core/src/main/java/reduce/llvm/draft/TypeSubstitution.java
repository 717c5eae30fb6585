package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import reduce.llvm.ir.Type;

/**
 * A substitution of types.
 *
 * @param affects which types change; of a named structure, it sees the body
 * @param replacement what such a type becomes
 * @param position where an element of such a type ends up, or {@link #LOST}
 * @param unwraps whether the type gives way to one of its elements
 */
public record TypeSubstitution(
    Predicate<Type> affects,
    UnaryOperator<Type> replacement,
    LongUnaryOperator position,
    boolean unwraps) {
  static final long LOST = -1;

  /** Replaces types by others with the same elements. */
  public static TypeSubstitution swap(Predicate<Type> affects, UnaryOperator<Type> replacement) {
    return new TypeSubstitution(affects, replacement, index -> index, false);
  }

  /** Takes a range of elements out of structures, arrays or vectors. */
  public static TypeSubstitution dropElements(Predicate<Type> affects, long from, long to) {
    return new TypeSubstitution(
        affects,
        type -> {
          if (type instanceof Type.Struct struct) {
            List<Type> fields = new ArrayList<>(struct.fields());
            fields.subList((int) from, (int) to).clear();
            return new Type.Struct(fields, struct.packed());
          }
          Type.Sequence sequence = (Type.Sequence) type;
          return sequence.withLength(sequence.length() - (to - from));
        },
        index -> index < from ? index : index < to ? LOST : index - (to - from),
        false);
  }

  /** Replaces structures, arrays or vectors by one of their elements. */
  public static TypeSubstitution unwrap(Predicate<Type> affects, int element) {
    return new TypeSubstitution(
        affects,
        type -> Indices.element(type, element).orElseThrow(),
        index -> index == element ? 0 : LOST,
        true);
  }
}
