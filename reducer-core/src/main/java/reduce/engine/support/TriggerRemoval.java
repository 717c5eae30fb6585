package reduce.engine.support;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Edit;
import reduce.engine.Language;
import reduce.engine.Oracle;
import reduce.engine.Pass;
import reduce.engine.Verdict;

/**
 * Takes the trigger of a failure out of a document, and changes as little else as it can. It does
 * so in several ways, since any one edit may cause a failure of its own.
 */
public final class TriggerRemoval<D, C> {
  /** Past so many calls, more code is taken out than has to be. */
  private static final int MOST_CALLS = 120;

  /** Trying an edit takes time in proportion to the document, so only so many are tried. */
  private static final int MOST_CANDIDATES = 1500;

  /** How many versions are made with other edits of the same code. */
  private static final int OTHER_VERSIONS = 2;

  private static final int MOST_ALTERNATIVES = 12;

  /** A document without the failure, and what the oracle says of it. */
  public record Version<D>(D document, Verdict verdict) {}

  private final Language<D, C> language;
  private final D original;
  private final Oracle oracle;
  private final Map<String, List<Edit<C>>> editsByNode;
  private final Map<String, Verdict> verdicts = new HashMap<>();
  private int candidates;

  private TriggerRemoval(Language<D, C> language, D original, Pass<D, C> pass, Oracle oracle) {
    this.language = language;
    this.original = original;
    this.oracle = oracle;
    this.editsByNode =
        pass.edits(original).collect(groupingBy(Edit::node, LinkedHashMap::new, toList()));
  }

  /**
   * Different versions of a document that lack its failure, the one that keeps most code first.
   * There are none if the failure comes from no code that can be taken out.
   */
  public static <D, C> List<Version<D>> versionsOf(
      Language<D, C> language, D document, Oracle oracle) throws InterruptedException {
    for (Pass<D, C> pass : language.removals()) {
      List<Version<D>> versions = new TriggerRemoval<>(language, document, pass, oracle).versions();
      if (!versions.isEmpty()) {
        return versions;
      }
    }
    return List.of();
  }

  private List<Version<D>> versions() throws InterruptedException {
    List<Edit<C>> trigger = triggerAmong(List.copyOf(editsByNode.keySet()));
    List<Version<D>> versions = new ArrayList<>();
    List<Edit<C>> used = new ArrayList<>(trigger);
    versionWith(trigger).ifPresent(versions::add);
    for (int more = 0; more < OTHER_VERSIONS && !versions.isEmpty(); more++) {
      List<Edit<C>> others = alternativesTo(trigger, used);
      used.addAll(others);
      versionWith(others).ifPresent(versions::add);
    }
    if (versions.stream().anyMatch(version -> !(version.verdict() instanceof Verdict.Passes))) {
      List<String> others = new ArrayList<>(editsByNode.keySet());
      others.removeAll(nodesOf(trigger));
      versionWith(triggerAmong(others)).ifPresent(versions::add);
    }
    Set<String> texts = new HashSet<>();
    return versions.stream()
        .filter(version -> texts.add(language.print(version.document())))
        .sorted(Comparator.comparing(version -> -language.size(version.document()).tokens()))
        .toList();
  }

  /** Edits of as few and as early nodes as possible that remove the failure; or none. */
  private List<Edit<C>> triggerAmong(List<String> nodes) throws InterruptedException {
    return removes(nodes) ? fitting(List.of(), neededOf(nodes, List.of())) : List.of();
  }

  /** Which of some nodes must go besides others, given that all of them are enough. */
  private List<String> neededOf(List<String> nodes, List<String> besides)
      throws InterruptedException {
    if (nodes.size() == 1 || isSpent()) {
      return nodes;
    }
    List<String> early = nodes.subList(0, nodes.size() / 2);
    List<String> late = nodes.subList(early.size(), nodes.size());
    if (removes(concat(early, besides))) {
      return neededOf(early, besides);
    }
    List<String> ofLate = neededOf(late, concat(early, besides));
    return removes(concat(ofLate, besides))
        ? ofLate
        : concat(neededOf(early, concat(ofLate, besides)), ofLate);
  }

  /**
   * Edits of the same nodes that also remove the failure, of a new variant wherever they can be.
   */
  private List<Edit<C>> alternativesTo(List<Edit<C>> edits, List<Edit<C>> used)
      throws InterruptedException {
    List<Edit<C>> changed = new ArrayList<>(edits);
    for (int at = 0; at < changed.size() && !isSpent(); at++) {
      String node = changed.get(at).node();
      Set<String> variants =
          used.stream()
              .filter(edit -> edit.node().equals(node))
              .map(Edit::variant)
              .collect(toSet());
      List<Edit<C>> unused =
          editsOf(node).stream()
              .filter(edit -> !variants.contains(edit.variant()))
              .limit(MOST_ALTERNATIVES)
              .toList();
      for (Edit<C> other : unused) {
        Edit<C> former = changed.set(at, other);
        if (versionWith(changed).isPresent()) {
          break;
        }
        changed.set(at, former);
      }
    }
    return changed;
  }

  private boolean removes(List<String> nodes) throws InterruptedException {
    return versionWith(fitting(List.of(), nodes)).isPresent();
  }

  /** Some edits, and with them the first edit of each node that can be made. */
  private List<Edit<C>> fitting(List<Edit<C>> made, List<String> nodes)
      throws InterruptedException {
    List<Edit<C>> all = concat(made, nodes.stream().map(node -> editsOf(node).get(0)).toList());
    if (nodes.isEmpty() || documentWith(all).isPresent()) {
      return all;
    } else if (candidates > MOST_CANDIDATES) {
      return made;
    } else if (nodes.size() > 1) {
      int half = nodes.size() / 2;
      return fitting(fitting(made, nodes.subList(0, half)), nodes.subList(half, nodes.size()));
    }
    for (Edit<C> other : editsOf(nodes.get(0)).stream().skip(1).limit(MOST_ALTERNATIVES).toList()) {
      if (documentWith(concat(made, List.of(other))).isPresent()) {
        return concat(made, List.of(other));
      }
    }
    return made;
  }

  /** What some edits make, if that is well formed and lacks the failure. */
  private Optional<Version<D>> versionWith(List<Edit<C>> edits) throws InterruptedException {
    D document = edits.isEmpty() ? null : documentWith(edits).orElse(null);
    if (document == null) {
      return Optional.empty();
    }
    String text = language.print(document);
    String digest = Cache.digest(text);
    Verdict verdict = verdicts.get(digest);
    if (verdict == null) {
      verdict = oracle.judge(text);
      verdicts.put(digest, verdict);
    }
    return verdict instanceof Verdict.SameFailure || verdict instanceof Verdict.Invalid
        ? Optional.empty()
        : Optional.of(new Version<>(document, verdict));
  }

  private Optional<D> documentWith(List<Edit<C>> edits) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    candidates++;
    return language
        .apply(original, edits.stream().map(Edit::change).toList())
        .filter(candidate -> language.staysSupported(original, candidate));
  }

  private boolean isSpent() {
    return verdicts.size() > MOST_CALLS || candidates > MOST_CANDIDATES;
  }

  private List<Edit<C>> editsOf(String node) {
    return requireNonNull(editsByNode.get(node));
  }

  private Set<String> nodesOf(List<Edit<C>> edits) {
    return edits.stream().map(Edit::node).collect(toSet());
  }

  private static <T> List<T> concat(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }
}
