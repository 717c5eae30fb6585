package reduce.engine;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A small language to test the search with: a list of numbers, any of which can go. */
record Numbers(Predicate<List<Integer>> makesSense) implements Language<List<Integer>, Integer> {
  static final Numbers ANY = new Numbers(numbers -> true);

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
  public Optional<List<Integer>> apply(List<Integer> numbers, List<Integer> dropped) {
    Set<Integer> gone = Set.copyOf(dropped);
    return Optional.of(numbers.stream().filter(n -> !gone.contains(n)).toList()).filter(makesSense);
  }
}
