package reduce.oracles.compare;

import java.util.ArrayList;
import java.util.List;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;
import reduce.oracles.reference.Kernel;
import reduce.oracles.reference.Layout;
import reduce.oracles.reference.Reference;

/** The values that the dumped buffers of a launch may have after it. */
record Expectation(List<Element> elements) {
  /** A few runs do not show the worst case, so a float may be so many times further off. */
  private static final double MARGIN = 4;

  /**
   * One scalar of a buffer.
   *
   * @param name as in {@code out[3]}, with the index counted in scalars
   * @param count how many such scalars the buffer has room for
   * @param tolerance how far off it may be; infinite if it may be anything
   */
  record Element(
      int argument,
      int offset,
      String name,
      int count,
      ScalarType type,
      long bits,
      double tolerance) {
    long in(List<byte[]> arguments) {
      return Argument.read(type, arguments.get(argument), offset);
    }

    boolean isFree() {
      return tolerance == Double.POSITIVE_INFINITY;
    }

    /** Any NaN is as good as another, and so is any zero. */
    double distanceTo(long other) {
      double mine = type.numberOf(bits);
      double theirs = type.numberOf(other);
      if (!type.isFloating()) {
        return other == bits ? 0 : Double.POSITIVE_INFINITY;
      } else if (mine == theirs || (Double.isNaN(mine) && Double.isNaN(theirs))) {
        return 0;
      }
      return Double.isNaN(mine - theirs) ? Double.POSITIVE_INFINITY : Math.abs(mine - theirs);
    }

    String expected() {
      return isFree()
          ? "any value"
          : type.print(bits) + (tolerance == 0 ? "" : " +/- " + (float) tolerance);
    }
  }

  /** Just what a run of the reference has given. */
  static Expectation of(Kernel kernel, Launch launch, List<byte[]> reference) {
    List<Element> elements = new ArrayList<>();
    for (int index = 0; index < reference.size(); index++) {
      Kernel.Parameter parameter = kernel.parameters().get(index);
      byte[] bytes = reference.get(index);
      if (launch.arguments().get(index).role() != Argument.Role.DUMPED) {
        continue;
      }
      Layout layout = parameter.layout().orElse(Layout.of(launch.arguments().get(index).type()));
      for (Layout.Field field : layout.times(bytes.length / layout.size() + 1).fields()) {
        int size = field.type().bytes();
        if (field.offset() + size <= bytes.length) {
          elements.add(
              new Element(
                  index,
                  field.offset(),
                  parameter.name() + "[" + field.offset() / size + "]",
                  bytes.length / size,
                  field.type(),
                  Argument.read(field.type(), bytes, field.offset()),
                  0));
        }
      }
    }
    return new Expectation(elements);
  }

  /** The same, with room for what runs with other rounding errors have given. */
  Expectation widenedBy(List<List<byte[]>> runs) {
    return new Expectation(elements.stream().map(element -> widened(element, runs)).toList());
  }

  private static Element widened(Element old, List<List<byte[]>> runs) {
    double spread = runs.stream().mapToDouble(run -> old.distanceTo(old.in(run))).max().orElse(0);
    boolean isFree =
        spread > Math.sqrt(Reference.ANYTHING) * (1 + Math.abs(old.type.numberOf(old.bits)));
    double tolerance = isFree ? Double.POSITIVE_INFINITY : MARGIN * spread;
    return new Element(
        old.argument, old.offset, old.name, old.count, old.type, old.bits, tolerance);
  }

  List<Element> wrongIn(List<byte[]> actual) {
    return elements.stream()
        .filter(element -> element.distanceTo(element.in(actual)) > element.tolerance())
        .toList();
  }
}
