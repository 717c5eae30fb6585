package reduce.llvm.ir;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The plainest constants of each type. */
public final class Constants {
  private static final Set<String> ZEROS =
      Set.of("0", "0.0", "0.000000e+00", "false", "null", "zeroinitializer");

  private Constants() {}

  public static Word zero(Type type) {
    if (type instanceof Type.Pointer) {
      return new Word("null");
    }
    if (type instanceof Type.Target) {
      return new Word("poison"); // Not all of them have a zero.
    }
    return number(type, "false", "0").orElse(new Word("zeroinitializer"));
  }

  /** The constant 1, if the type has a plain one. */
  public static Optional<Word> one(Type type) {
    return number(type, "true", "1");
  }

  public static boolean isZero(Term value) {
    return value instanceof Word word && ZEROS.contains(word.text());
  }

  public static boolean isUndefined(Term value) {
    return value instanceof Word word
        && (word.text().equals("undef") || word.text().equals("poison"));
  }

  /** The value of an integer constant that fits an {@code int}. */
  public static OptionalInt integer(Term term) {
    Term value = term instanceof Operand operand ? operand.value() : term;
    if (isZero(value)) {
      return OptionalInt.of(0);
    }
    return value instanceof Word word && word.text().matches("-?\\d{1,9}")
        ? OptionalInt.of(Integer.parseInt(word.text()))
        : OptionalInt.empty();
  }

  private static Optional<Word> number(Type type, String truth, String digit) {
    if (type.integerBits() > 0) {
      return Optional.of(new Word(type.integerBits() == 1 ? truth : digit));
    }
    return type.floatBits() > 0 && type.floatBits() <= 64
        ? Optional.of(new Word(digit + ".0"))
        : Optional.empty();
  }
}
