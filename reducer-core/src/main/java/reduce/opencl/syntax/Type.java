package reduce.opencl.syntax;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * As much of a type as it takes to tell whether an edit is valid, and to declare a value.
 *
 * @param name how to write a type that is no pointer, array or function; empty if there is no way
 * @param space the address space that a value of the type lies in; empty for the default
 * @param inner what a pointer points to, an array holds or a function returns
 * @param tagged the node that defines or names a record
 */
public record Type(
    Shape shape, String name, String space, @Nullable Type inner, @Nullable Node tagged) {
  public enum Shape {
    VOID,
    SCALAR,
    VECTOR,
    POINTER,
    ARRAY,
    FUNCTION,
    RECORD,
    /** An image, a sampler, an atomic and the like. */
    OPAQUE,
    UNKNOWN
  }

  public static final Type UNKNOWN = of(Shape.UNKNOWN, "");
  static final Type VOID = of(Shape.VOID, "void");
  public static final Type INT = of(Shape.SCALAR, "int");

  private static final Set<String> FLOATING = Keywords.words("half float double");

  static Type of(Shape shape, String name) {
    return new Type(shape, name, "", null, null);
  }

  /** The built-in type of a name, or else an unknown one. */
  public static Type named(String name) {
    if (Keywords.isScalar(name)) {
      return of(Shape.SCALAR, name);
    } else if (Keywords.isVector(name)) {
      return of(Shape.VECTOR, name);
    } else if (Keywords.isOpaque(name)) {
      return of(Shape.OPAQUE, name);
    }
    return name.equals("void") ? VOID : of(Shape.UNKNOWN, name);
  }

  public boolean is(Shape other) {
    return shape == other;
  }

  public boolean isKnown() {
    return shape != Shape.UNKNOWN;
  }

  public boolean isArithmetic() {
    return shape == Shape.SCALAR || shape == Shape.VECTOR;
  }

  public boolean isAddress() {
    return shape == Shape.POINTER || shape == Shape.ARRAY;
  }

  public boolean isFloating() {
    return isArithmetic() && FLOATING.contains(element().name);
  }

  /** A pointer to this type, an array of it, or a function that returns it. */
  Type within(Shape outer) {
    return new Type(outer, "", outer == Shape.ARRAY ? space : "", this, null);
  }

  public Type target() {
    return inner == null ? UNKNOWN : inner;
  }

  public Type in(String other) {
    return new Type(shape, name, other, is(Shape.ARRAY) ? target().in(other) : inner, tagged);
  }

  Type called(String other) {
    return new Type(shape, other, space, inner, tagged);
  }

  /** The type of the value that is read from an object of this type. */
  public Type value() {
    return is(Shape.ARRAY) ? target().within(Shape.POINTER) : in("");
  }

  /** A vector's scalar; any other type itself. */
  public Type element() {
    return is(Shape.VECTOR) ? of(Shape.SCALAR, name.substring(0, digitsStart())) : this;
  }

  public int lanes() {
    return is(Shape.VECTOR) ? Integer.parseInt(name.substring(digitsStart())) : 1;
  }

  Type withLanes(int lanes) {
    return lanes == 1 ? element() : named(element().name + lanes);
  }

  private int digitsStart() {
    return name.length() - (name.endsWith("16") ? 2 : 1);
  }

  /** The record's definition, which may come after the place where the type was named. */
  public Optional<Node> record() {
    if (tagged == null || tagged.child(NodeKind.MEMBERS).isPresent()) {
      return Optional.ofNullable(tagged);
    }
    return tagged.children().stream()
        .flatMap(name -> name.symbol().stream())
        .flatMap(tag -> tag.names().stream())
        .map(Node::parent)
        .filter(record -> record.child(NodeKind.MEMBERS).isPresent())
        .findFirst();
  }

  /** Whether the two are the same, or not known to differ, apart from where they lie. */
  public boolean resembles(Type other) {
    if (!isKnown() || !other.isKnown()) {
      return true;
    }
    if (shape != other.shape) {
      return false;
    }
    if (inner != null) {
      return inner.resembles(other.target());
    }
    return is(Shape.RECORD) ? record().equals(other.record()) : name.equals(other.name);
  }

  /** Whether a value of another type converts to this one without a cast or a warning. */
  public boolean accepts(Type given) {
    Type value = given.value();
    if (!isKnown() || !value.isKnown()) {
      return true;
    }
    return switch (shape) {
      case SCALAR -> value.is(Shape.SCALAR) || (name.equals("bool") && value.isAddress());
      case VECTOR -> value.is(Shape.SCALAR) || resembles(value);
      case POINTER, ARRAY -> value.isAddress() ? pointsLike(value) : value.is(Shape.FUNCTION);
      case RECORD -> resembles(value) || record().filter(Type::hasMethods).isPresent();
      default -> !value.is(Shape.VOID);
    };
  }

  private boolean pointsLike(Type other) {
    Type mine = target();
    Type theirs = other.target();
    boolean isGeneric = mine.space.isEmpty() && !theirs.space.equals("constant");
    return (isGeneric || mine.space.equals(theirs.space) || !theirs.isKnown())
        && (mine.is(Shape.VOID) || theirs.is(Shape.VOID) || mine.resembles(theirs));
  }

  static boolean hasMethods(Node record) {
    return record.walk(NodeKind.PARAMETERS).findAny().isPresent();
  }

  /** The declaration of a name with this type, where it can be written. */
  public Optional<String> declare(String declarator) {
    return switch (shape) {
      case POINTER -> target().declare("*" + (space.isEmpty() ? "" : space + " ") + declarator);
      case ARRAY, FUNCTION -> Optional.empty();
      default ->
          name.isEmpty()
              ? Optional.empty()
              : Optional.of((space + " " + name + " " + declarator).strip());
    };
  }
}
