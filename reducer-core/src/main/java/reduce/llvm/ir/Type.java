package reduce.llvm.ir;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A type. Equal types are equal objects, but a name is not equal to its definition. */
public sealed interface Type extends Term {

  /** A type that is one keyword. */
  record Scalar(String name) implements Type {}

  /**
   * A pointer.
   *
   * @param pointee null if the pointer is opaque
   * @param space the address space as it is spelt; empty for the default
   */
  record Pointer(@Nullable Type pointee, String space) implements Type {
    @Override
    public Term map(UnaryOperator<Term> child) {
      return pointee == null ? this : new Pointer((Type) child.apply(pointee), space);
    }
  }

  /** An array or a vector. */
  record Sequence(Shape shape, long length, Type element) implements Type {
    /** The sorts of sequence. */
    public enum Shape {
      ARRAY,
      VECTOR,
      SCALABLE_VECTOR
    }

    public Sequence withLength(long newLength) {
      return new Sequence(shape, newLength, element);
    }

    @Override
    public Term map(UnaryOperator<Term> child) {
      return new Sequence(shape, length, (Type) child.apply(element));
    }
  }

  /** The body of a structure. */
  record Struct(List<Type> fields, boolean packed) implements Type {
    @Override
    public Term map(UnaryOperator<Term> child) {
      return new Struct(Terms.map(fields, Type.class, child), packed);
    }
  }

  /** A reference to a type definition. */
  record Named(Symbol name) implements Type {
    @Override
    public Term map(UnaryOperator<Term> child) {
      return new Named((Symbol) child.apply(name));
    }
  }

  /** The type of a function. */
  record Prototype(Type result, List<Type> parameters, boolean variadic) implements Type {
    @Override
    public Term map(UnaryOperator<Term> child) {
      return new Prototype(
          (Type) child.apply(result), Terms.map(parameters, Type.class, child), variadic);
    }
  }

  /** A target extension type. Its arguments mean something to the target alone. */
  record Target(BracketedList arguments) implements Type {}

  /** The width of an integer type, and 0 for any other type. */
  default int integerBits() {
    return this instanceof Scalar scalar && scalar.name().charAt(0) == 'i'
        ? Integer.parseInt(scalar.name().substring(1))
        : 0;
  }

  /** The width of a floating-point type, and 0 for any other type. */
  default int floatBits() {
    return switch (this instanceof Scalar scalar ? scalar.name() : "") {
      case "half", "bfloat" -> 16;
      case "float" -> 32;
      case "double" -> 64;
      case "x86_fp80" -> 80;
      case "fp128", "ppc_fp128" -> 128;
      default -> 0;
    };
  }

  default boolean isVector() {
    return this instanceof Sequence sequence && sequence.shape() != Sequence.Shape.ARRAY;
  }

  /** The element of a vector; any other type as it is. */
  default Type lane() {
    return isVector() ? ((Sequence) this).element() : this;
  }

  /** Whether a value of this type can be a parameter or give way to a constant. */
  default boolean isData() {
    return !equals(Types.VOID)
        && !equals(Types.LABEL)
        && !equals(Types.METADATA)
        && !equals(Types.TOKEN);
  }
}
