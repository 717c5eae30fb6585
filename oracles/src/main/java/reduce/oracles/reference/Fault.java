package reduce.oracles.reference;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the checks in an instrumented kernel find. Each reads an address that is not there. */
enum Fault {
  OVERFLOW("signed integer overflow", 0, 12, 13, 21),
  DIVISION("a division by zero, or one that overflows", 3),
  CONVERSION("a float that is too large for its integer type", 5),
  INDEX("an index out of bounds", 18),
  ARGUMENT("an argument for which the builtin is undefined"),
  FOURTH_DIMENSION("Oclgrind and some drivers give a wrong size for a fourth dimension"),
  SATURATED_NAN("Oclgrind and some drivers give a wrong value for a saturated conversion of NaN"),
  TOO_LONG("too many iterations");

  private static final int FIRST_ADDRESS = 0xbad00;

  private final String words;

  @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
  private final List<Integer> traps;

  /** A fault, and the numbers by which clang's traps name it. */
  Fault(String words, Integer... traps) {
    this.words = words;
    this.traps = List.of(traps);
  }

  static Fault ofTrap(int number) {
    return Stream.of(values())
        .filter(fault -> fault.traps.contains(number))
        .findAny()
        .orElse(INDEX);
  }

  static Optional<Fault> in(String diagnostic) {
    return Stream.of(values())
        .filter(fault -> diagnostic.endsWith("address 0x" + Integer.toHexString(fault.address())))
        .findAny();
  }

  /** Whether it is a known bug of the reference, which a second implementation may share. */
  boolean isOfTheReference() {
    return this == FOURTH_DIMENSION || this == SATURATED_NAN;
  }

  int address() {
    return FIRST_ADDRESS + List.of(values()).indexOf(this);
  }

  @Override
  public String toString() {
    return words;
  }
}
