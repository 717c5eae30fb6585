package reduce.opencl.launched;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.ScalarType;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;

/**
 * Makes an argument's values smaller, and more alike. Where all the elements of a buffer are the
 * same, its index can go.
 */
record SimplifyValues() implements Pass<LaunchedKernel, Change> {
  /** Up to so many values are tried one by one. */
  static final int FEW = 8;

  /** A longer argument is tried in so many parts at most. */
  private static final int MOST_PARTS = 8;

  @Override
  public Stream<Edit<Change>> edits(LaunchedKernel kernel) {
    List<Node> parameters = kernel.parameters();
    return IntStream.range(0, parameters.size())
        .filter(index -> kernel.launch().arguments().get(index).role() != Argument.Role.LOCAL)
        .boxed()
        .flatMap(
            index ->
                new Edits(
                        nodeOf(parameters.get(index)),
                        index,
                        kernel.launch().arguments().get(index))
                    .all());
  }

  /** All edits of one argument are alternatives, since each is made for its present values. */
  static String nodeOf(Node parameter) {
    return "argument " + Declarations.name(parameter.last()).orElse(parameter).id();
  }

  /** What every edit of an argument lowers: its length, its variety and the size of its values. */
  static long complexityOf(Argument argument) {
    Set<Long> distinct = argument.values().stream().collect(toSet());
    return argument.values().size()
        + argument.values().stream().filter(bits -> bits != 0).count()
        + distinct.stream().mapToLong(bits -> weightOf(argument.type(), bits)).sum();
  }

  private static long weightOf(ScalarType type, long bits) {
    double number = type.numberOf(bits);
    boolean isWhole = type.of((double) (long) number) == bits || !type.isFloating();
    long size = isWhole ? (long) Math.min(Math.abs(number), 0x1p62) : 1L << 62;
    int digits = Long.SIZE - Long.numberOfLeadingZeros(size);
    return 2 * (digits + Math.min(size, FEW) + (isWhole ? 0 : 1)) + (number < 0 ? 1 : 0);
  }

  private record Edits(String node, int index, Argument argument) {
    Stream<Edit<Change>> all() {
      List<Long> values = argument.values();
      int count = values.size();
      int half = count / 2;
      Stream<Edit<Change>> whole =
          Stream.of(
              set(0, count, 0),
              set(0, count, argument.type().of(1)),
              copy("first half", at -> half == 0 ? at : at % half),
              copy("last half", at -> half == 0 ? at : count - half + at % half));
      Set<Long> distinct = values.stream().collect(toSet());
      Stream<Edit<Change>> uniform =
          distinct.size() > FEW ? Stream.empty() : values.stream().distinct().map(this::fill);
      int step = Math.max(1, Math.floorDiv(count + MOST_PARTS - 1, MOST_PARTS));
      Stream<Edit<Change>> parts =
          IntStream.iterate(0, from -> from < count, from -> from + step)
              .mapToObj(from -> set(from, Math.min(count, from + step), 0));
      Stream<Edit<Change>> smaller =
          distinct.size() > FEW ? Stream.empty() : values.stream().distinct().flatMap(this::lower);
      return Stream.of(whole, uniform, parts, smaller).flatMap(edits -> edits);
    }

    private Stream<Edit<Change>> lower(long bits) {
      ScalarType type = argument.type();
      double whole = (double) (long) type.numberOf(bits);
      return LongStream.of(
              type.of(1),
              type.of(2),
              type.of(-1),
              type.of(Math.rint(Math.sqrt(Math.abs(whole)) * Math.signum(whole))),
              type.of((double) (long) (whole / 2)),
              type.of(whole),
              type.of(Math.abs(whole) <= FEW ? whole - Math.signum(whole) : whole))
          .distinct()
          .filter(other -> weightOf(type, other) < weightOf(type, bits))
          .mapToObj(
              other ->
                  edit(
                      bits + " to " + other,
                      argument.values().stream().map(old -> old == bits ? other : old)));
    }

    private Edit<Change> fill(long bits) {
      return set(0, argument.values().size(), bits);
    }

    private Edit<Change> set(int from, int to, long bits) {
      return edit(
          from + " to " + to + " are " + bits,
          indices().mapToObj(at -> at >= from && at < to ? bits : argument.values().get(at)));
    }

    private Edit<Change> copy(String variant, IntUnaryOperator origin) {
      long variety = argument.values().stream().distinct().count();
      return edit(
          variant + " of " + variety, indices().map(origin).mapToObj(argument.values()::get));
    }

    private IntStream indices() {
      return IntStream.range(0, argument.values().size());
    }

    private Edit<Change> edit(String variant, Stream<Long> values) {
      Argument simpler = argument.with(values.toList());
      return new Edit<>(node, variant, 0.5, Change.ofArgument(index, List.of(), old -> simpler));
    }
  }
}
