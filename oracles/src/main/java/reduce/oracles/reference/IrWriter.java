package reduce.oracles.reference;

import reduce.oracles.reference.Instruction.Value;

/** Collects the lines of an instrumented module. */
final class IrWriter {
  private final StringBuilder text = new StringBuilder();
  private final String prefix;
  private int values;

  /** A writer whose new values have names that start with a prefix of their own. */
  IrWriter(String prefix) {
    this.prefix = prefix;
  }

  void line(String line) {
    text.append(line).append('\n');
  }

  /** Adds an instruction, and gives the name of its value. */
  String add(String instruction) {
    String name = "%" + prefix + "." + values++;
    line("  " + name + " = " + instruction);
    return name;
  }

  /** One lane of a value as a double. A scalar is the same in every lane. */
  String number(Value value, int lane, boolean isUnsigned) {
    String element = value.element();
    String scalar =
        value.lanes() == 1 ? value.text() : add("extractelement " + value + ", i32 " + lane);
    String cast = element.equals("float") ? "fpext" : isUnsigned ? "uitofp" : "sitofp";
    return element.equals("double")
        ? scalar
        : add(cast + " " + element + " " + scalar + " to double");
  }

  /** IR takes a decimal number only if that is exact. */
  static String constant(double number) {
    return "0x%016X".formatted(Double.doubleToLongBits(number));
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
