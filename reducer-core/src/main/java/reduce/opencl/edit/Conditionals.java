package reduce.opencl.edit;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Token;

/**
 * Matches each {@code #if} with the directives that go on from it.
 *
 * <p>This class is not public API.
 */
public final class Conditionals {
  private Conditionals() {}

  /** For each whole conditional, the positions of its directives, in the order that they close. */
  public static List<List<Integer>> in(Source source) {
    List<List<Integer>> closed = new ArrayList<>();
    Deque<List<Integer>> open = new ArrayDeque<>();
    for (int position : positions(source)) {
      Directive directive = Directive.of(source.tokens().get(position));
      if (directive.opensConditional()) {
        open.push(new ArrayList<>());
      }
      if (!open.isEmpty()) {
        open.element().add(position);
        if (directive.closesConditional()) {
          closed.add(open.pop());
        }
      }
    }
    return closed;
  }

  /** A flaw for each directive that belongs to no whole conditional. */
  static List<String> strays(Source source) {
    Set<Integer> matched = in(source).stream().flatMap(List::stream).collect(toSet());
    return positions(source).stream()
        .filter(not(matched::contains))
        .map(position -> "stray " + source.tokens().get(position).id())
        .toList();
  }

  private static List<Integer> positions(Source source) {
    List<Token> tokens = source.tokens();
    return IntStream.range(0, tokens.size())
        .filter(i -> tokens.get(i).isDirective() && Directive.of(tokens.get(i)).isConditional())
        .boxed()
        .toList();
  }
}
