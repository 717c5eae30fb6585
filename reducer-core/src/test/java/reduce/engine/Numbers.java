package reduce.engine;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small language to test the search with: a list of numbers, any of which can go. A detour adds a
 * negative one.
 */
record Numbers(Predicate<List<Integer>> makesSense, int moves)
    implements Language<List<Integer>, Integer> {
  static final Numbers ANY = new Numbers(numbers -> true);

  Numbers(Predicate<List<Integer>> makesSense) {
    this(makesSense, 0);
  }

  static final class DropNumbers implements Pass<List<Integer>, Integer> {
    @Override
    public Stream<Edit<Integer>> edits(List<Integer> numbers) {
      return numbers.stream().map(n -> new Edit<>(n.toString(), "", 1.0 / numbers.size(), n));
    }
  }

  @Override
  public List<Integer> parse(String text) {
    return text.lines().map(Integer::valueOf).toList();
  }

  @Override
  public String print(List<Integer> numbers) {
    return numbers.stream().map(number -> number + "\n").collect(joining());
  }

  @Override
  public Size size(List<Integer> numbers) {
    return new Size(numbers.size(), 0, 0);
  }

  @Override
  public List<Phase<List<Integer>, Integer>> plan() {
    return List.of(new Phase<>(Phase.Goal.MINIMISE, List.of(List.of(new DropNumbers()))));
  }

  @Override
  public List<Pass<List<Integer>, Integer>> detours() {
    return List.of(
        numbers ->
            IntStream.range(-moves, 0)
                .boxed()
                .filter(n -> !numbers.contains(n))
                .map(n -> new Edit<>(n.toString(), "add", 0.5, n)));
  }

  /** A change drops a number that is there, and adds one that is not. */
  @Override
  public Optional<List<Integer>> apply(List<Integer> numbers, List<Integer> changed) {
    Set<Integer> result = new LinkedHashSet<>(numbers);
    changed.stream().filter(n -> !result.remove(n)).forEach(result::add);
    return Optional.of(List.copyOf(result)).filter(makesSense);
  }

  static Oracle failsIf(Predicate<List<Integer>> test) {
    return text -> test.test(ANY.parse(text)) ? new Verdict.SameFailure() : new Verdict.Passes();
  }
}
