package reduce.workflow.kinds.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Argument.Role;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;
import reduce.oracles.reference.Kernel;
import reduce.oracles.reference.Layout;

/**
 * Guesses launches from a kernel's signature. The buffers are large and their values small, so that
 * most indices stay in bounds. The same signature always gives the same launches.
 */
final class MadeUpLaunches {
  /** A buffer has room for so many scalars, or else for so many elements. */
  private static final int SCALARS = 1024;

  private static final int LEAST_ELEMENTS = 64;

  /**
   * One way to guess.
   *
   * @param items along the first dimension, in work-groups of at most 8
   * @param data the range of a buffer's values
   * @param scalars the range of the values that are passed as they are
   */
  private record Guess(int items, Range data, Range scalars) {}

  private record Range(int least, int most) {}

  private static final List<Guess> GUESSES =
      List.of(
          new Guess(16, new Range(0, 15), new Range(8, 8)),
          new Guess(8, new Range(1, 100), new Range(2, 9)),
          new Guess(8, new Range(-100, 100), new Range(1, 3)),
          new Guess(8, new Range(0, 3), new Range(1, 1)),
          new Guess(8, new Range(0, Integer.MAX_VALUE - 1), new Range(2, 9)),
          new Guess(8, new Range(0, 1000), new Range(10, 30)),
          new Guess(1, new Range(1, 7), new Range(2, 5)),
          new Guess(1, new Range(-3, 3), new Range(0, 0)));

  private MadeUpLaunches() {}

  /** Each guess for all kernels, and then the next. */
  static List<Launch> of(List<Kernel> kernels, String source) {
    List<Launch> launches = new ArrayList<>();
    for (Guess guess : GUESSES) {
      kernels.forEach(kernel -> launches.add(launchOf(kernel, guess, source)));
    }
    return launches;
  }

  private static Launch launchOf(Kernel kernel, Guess guess, String source) {
    List<Integer> local = new ArrayList<>();
    List<Integer> global = new ArrayList<>();
    for (int dimension = 0; dimension < 3; dimension++) {
      boolean isUsed = Pattern.compile("get_\\w+_id\\s*\\(\\s*" + dimension).matcher(source).find();
      int items = dimension == 0 ? guess.items() : isUsed ? Math.min(guess.items(), 4) : 1;
      local.add(
          kernel.requiredSize().isEmpty()
              ? Math.min(items, dimension == 0 ? 8 : 2)
              : kernel.requiredSize().get(dimension));
      global.add(Math.max(1, items / local.get(dimension)) * local.get(dimension));
    }
    Random random = new Random(GUESSES.indexOf(guess));
    int items = global.get(0) * global.get(1) * global.get(2);
    return new Launch(
        kernel.name(),
        global,
        local,
        kernel.parameters().stream().map(each -> argumentOf(each, guess, items, random)).toList());
  }

  private static Argument argumentOf(
      Kernel.Parameter parameter, Guess guess, int items, Random random) {
    Layout element = parameter.element();
    boolean isValue = parameter.space() == Kernel.Space.PRIVATE;
    int scalars = Math.max(1, element.fields().size());
    int fewest =
        Math.min(Math.max(LEAST_ELEMENTS, 2 * items), SCALARS * SCALARS / 16 / scalars + 1);
    Layout whole = element.times(isValue ? 1 : Math.max(SCALARS / scalars, fewest));
    byte[] bytes = new byte[whole.size()];
    Range range = isValue ? guess.scalars() : guess.data();
    for (Layout.Field field : whole.fields()) {
      ScalarType type = field.type();
      int number = random.nextInt(range.least(), range.most() + 1);
      byte[] value =
          Argument.filled(type, 1, type.isSigned() ? number : Math.abs(number), Role.INPUT).bytes();
      System.arraycopy(value, 0, bytes, field.offset(), value.length);
    }
    Role role =
        parameter.space() == Kernel.Space.LOCAL
            ? Role.LOCAL
            : parameter.isOutput() ? Role.DUMPED : Role.INPUT;
    return Argument.of(element.scalar(), bytes, role);
  }
}
