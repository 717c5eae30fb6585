package reduce.chains;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The long chains among tokens. It needs no grammar and no recursion, so it also reads the code
 * that is too deep for a parser.
 */
public final class TokenChains {
  private static final Map<String, String> OPENERS = Map.of(")", "(", "]", "[", "}", "{");

  /** The tokens from one position up to, and without, another. */
  public record Range(int from, int to) {}

  private final List<String> tokens;
  private final Map<Integer, Integer> closers = new HashMap<>();
  private final Map<Integer, Integer> parents = new HashMap<>();
  private final List<Integer> openers = new ArrayList<>();

  public TokenChains(List<String> tokens) {
    this.tokens = tokens;
    Deque<Integer> open = new ArrayDeque<>();
    for (int at = 0; at < tokens.size(); at++) {
      if (OPENERS.containsValue(tokens.get(at))) {
        if (!open.isEmpty()) {
          parents.put(at, open.element());
        }
        open.push(at);
        openers.add(at);
      } else if (!open.isEmpty()
          && tokens.get(open.element()).equals(OPENERS.get(tokens.get(at)))) {
        closers.put(open.pop(), at);
      }
    }
    openers.retainAll(closers.keySet());
  }

  /**
   * What to delete for each link of a bracket that recurs inside itself, as in {@code f(1, f(2,
   * x))}.
   */
  public Stream<List<Range>> nested() {
    return Chains.pathsDown(openers, parents).stream()
        .flatMap(path -> linksOfNest(path).stream())
        .map(
            link ->
                List.of(
                    new Range(link.from() + 1, link.to() + 1),
                    new Range(last(link.to()), last(link.from()))));
  }

  /** The token before a bracket tells best what the bracket may hold. */
  private List<Chains.Link<Integer>> linksOfNest(List<Integer> path) {
    List<Chains.Link<Integer>> links =
        Chains.linksAlong(path, at -> tokens.get(Math.max(0, at - 1)) + tokens.get(at));
    return links.isEmpty() ? Chains.linksAlong(path, tokens::get) : links;
  }

  /**
   * What to delete for each link of a token that recurs outside further brackets, as in {@code a +
   * b + c}, {@code (int)(long)x} or {@code if (a) f(); else if (b) g();}.
   *
   * @param startsItem tells where an item of a list starts, since no such chain spans two
   */
  public Stream<List<Range>> flat(IntPredicate startsItem) {
    List<List<Integer>> runs = new ArrayList<>();
    addRuns(0, tokens.size(), startsItem, runs);
    openers.forEach(opener -> addRuns(opener + 1, last(opener), startsItem, runs));
    return runs.stream()
        .flatMap(run -> Chains.linksAlong(run, tokens::get).stream())
        .map(link -> List.of(new Range(link.from(), link.to())));
  }

  private void addRuns(int from, int to, IntPredicate startsItem, List<List<Integer>> runs) {
    for (int at = from; at < to; at = last(at) + 1) {
      if (at == from || startsItem.test(at)) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(at);
    }
  }

  /** The position of a token, or of the end of the bracket that it opens. */
  private int last(int position) {
    return closers.getOrDefault(position, position);
  }
}
