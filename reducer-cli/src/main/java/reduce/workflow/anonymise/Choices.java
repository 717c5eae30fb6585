package reduce.workflow.anonymise;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;

/**
 * Independent changes as a language, so that the engine batches them and bisects to those that lose
 * the failure. A document is the set of the changes that are made.
 *
 * @param name stands for them in logs and statistics
 * @param risks of each change
 */
record Choices(String name, List<Double> risks)
    implements Language<Set<Integer>, Integer>, Pass<Set<Integer>, Integer> {
  @Override
  public Set<Integer> parse(String text) {
    return text.lines().map(Integer::valueOf).collect(toSet());
  }

  @Override
  public String print(Set<Integer> made) {
    return made.stream().sorted().map(change -> change + "\n").collect(joining());
  }

  @Override
  public Size size(Set<Integer> made) {
    return new Size((long) risks.size() - made.size(), 0, 0);
  }

  @Override
  public List<Phase<Set<Integer>, Integer>> plan() {
    return List.of(new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(this))));
  }

  @Override
  public Stream<Edit<Integer>> edits(Set<Integer> made) {
    return IntStream.range(0, risks.size())
        .boxed()
        .filter(not(made::contains))
        .map(change -> new Edit<>(change.toString(), "", risks.get(change), change));
  }

  @Override
  public Optional<Set<Integer>> apply(Set<Integer> made, List<Integer> changes) {
    return Optional.of(Stream.concat(made.stream(), changes.stream()).collect(toSet()));
  }
}
