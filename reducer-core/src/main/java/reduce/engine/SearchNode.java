package reduce.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A state of the search, with the states after it that have been worked out already. */
final class SearchNode<D, C> {
  private final Search<D, C> search;
  private final Map<Boolean, SearchNode<D, C>> successors = new HashMap<>(4);

  SearchNode(Search<D, C> search) {
    this.search = search;
  }

  Search<D, C> search() {
    return search;
  }

  SearchNode<D, C> after(boolean accepted) {
    return successors.computeIfAbsent(accepted, answer -> new SearchNode<>(search.after(answer)));
  }

  /** The digests of the questions that may yet be asked, as far as they are known. */
  Set<String> foreseenQuestions() {
    Set<String> digests = new HashSet<>();
    Deque<SearchNode<D, C>> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      SearchNode<D, C> branch = pending.pop();
      branch.search.question().ifPresent(question -> digests.add(question.digest()));
      pending.addAll(branch.successors.values());
    }
    return digests;
  }
}
