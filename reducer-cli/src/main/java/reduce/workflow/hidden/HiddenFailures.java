package reduce.workflow.hidden;

import static java.util.stream.Collectors.toCollection;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import reduce.engine.EntryPoint;
import reduce.engine.Oracle;
import reduce.engine.Signature;
import reduce.engine.Verdict;
import reduce.engine.support.TriggerRemoval.Version;
import reduce.oracles.judge.BugIdentity;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Representation;
import reduce.workflow.reproducer.Reproduction;

/**
 * Finds the failures that an input's first failure hides. It runs each kernel alone. In one that
 * fails, it takes the trigger out and runs it again, until it succeeds.
 */
public final class HiddenFailures {
  private static final int MOST_IN_ONE_KERNEL = 8;
  private static final int MOST_FAILING_KERNELS = 32;
  private static final int MOST_RUN_ALONE = 256;
  private static final int IN_A_GROUP = 32;

  /** What a call gets besides a few times as long as the failing one took. */
  private static final Duration LEAST_TIME = Duration.ofSeconds(2);

  /** How thorough a search is. */
  public enum Goal {
    /** Each kernel gets a run of its own, unless there are too many. */
    EVERY_KERNEL,
    /** Kernels that succeed together are not tried apart. */
    FAILURES_ONLY
  }

  private final Reproduction original;
  private final Representation form;
  private final Goal goal;
  private final Consumer<Finding> listener;

  /** A document and those made from it serve one thread at a time. Calls are made without it. */
  private final Lock documents = new ReentrantLock();

  private HiddenFailures(
      Reproduction original, Representation form, Goal goal, Consumer<Finding> listener) {
    this.original = original;
    this.form = form;
    this.goal = goal;
    this.listener = listener;
  }

  /**
   * The runs of an input's parts, in their order.
   *
   * @param listener hears of each from any thread, so it has some if the search is interrupted
   */
  public static List<Finding> in(Reproduction original, Goal goal, Consumer<Finding> listener)
      throws InterruptedException {
    Representation form = original.representation();
    Optional<Representation> exact = original.loaded().asToolSeesIt(original.trial());
    if (exact.isPresent()) {
      String text = exact.get().document().text();
      boolean fails =
          text.equals(form.document().text()) || original.isOnTrust() || original.isShownBy(text);
      form = fails ? exact.get() : form;
    }
    return new HiddenFailures(original, form, goal, listener).search();
  }

  private List<Finding> search() throws InterruptedException {
    List<EntryPoint> all = form.document().entryPoints();
    boolean hasKernels = all.stream().anyMatch(EntryPoint::isKernel);
    List<String> names =
        all.stream().filter(each -> each.isKernel() || !hasKernels).map(EntryPoint::name).toList();
    if (names.size() < 2) {
      return behind(String.join("", names), new Part(form.document(), original.trial()));
    }
    List<Finding> findings = new ArrayList<>(apart(names));
    if (failingIn(findings) >= MOST_FAILING_KERNELS) {
      findings.sort(Comparator.comparing(finding -> !finding.trial().run().succeeded()));
      return stopped(
          findings, "the search stops after " + MOST_FAILING_KERNELS + " entry points that fail");
    }
    // A failure may also be in a function that no kernel calls, or need two kernels.
    Set<String> rest = all.stream().map(EntryPoint::name).collect(toCollection(HashSet::new));
    findings.stream()
        .filter(finding -> !finding.trial().run().succeeded())
        .forEach(finding -> rest.remove(finding.entryPoint()));
    if (names.stream().anyMatch(rest::contains) && rest.size() > 1) {
      Optional<Part> part = run(rest);
      if (part.isPresent() && !part.get().trial().run().succeeded()) {
        findings.addAll(behind("", part.get()));
      }
    }
    return findings;
  }

  private record Part(Document<?> document, Trial trial) {}

  private List<Finding> apart(List<String> names) throws InterruptedException {
    int size =
        switch (goal) {
          case EVERY_KERNEL -> names.size() <= MOST_RUN_ALONE ? 1 : IN_A_GROUP;
          case FAILURES_ONLY -> (names.size() + 1) / 2;
        };
    List<List<String>> groups =
        IntStream.iterate(0, from -> from < names.size(), from -> from + size)
            .mapToObj(from -> names.subList(from, Math.min(from + size, names.size())))
            .toList();
    List<Finding> findings = new ArrayList<>();
    original
        .host()
        .pool()
        .mapUntil(
            groups,
            this::together,
            more -> findings.addAll(more) && failingIn(findings) >= MOST_FAILING_KERNELS);
    return findings;
  }

  private static long failingIn(List<Finding> findings) {
    return findings.stream()
        .filter(finding -> finding.depth() == 0 && !finding.trial().run().succeeded())
        .count();
  }

  private List<Finding> together(List<String> names) throws InterruptedException {
    Part part = run(Set.copyOf(names)).orElse(null);
    if (part != null && part.trial().run().succeeded()) {
      return names.stream().map(name -> new Finding(name, 0, "", part.trial(), "")).toList();
    } else if (names.size() > 1) {
      return apart(names);
    }
    return part == null ? List.of() : behind(names.get(0), part);
  }

  /** The run of some entry points, unless they are not well formed without the others. */
  private Optional<Part> run(Set<String> entryPoints) throws InterruptedException {
    Optional<? extends Document<?>> kept = locked(() -> form.document().keeping(entryPoints));
    Optional<Trial> trial = kept.isEmpty() ? Optional.empty() : run(kept.get().text(), limits());
    return trial.isEmpty() || isUnsound(trial.get())
        ? Optional.empty()
        : Optional.of(new Part(kept.get(), trial.get()));
  }

  /** A run that fails, and those that fail once each trigger in turn is taken out. */
  private List<Finding> behind(String entryPoint, Part first) throws InterruptedException {
    Trial trial = first.trial();
    Duration usual = trial.timedOut() ? Duration.ZERO : trial.run().time();
    Duration brief =
        Collections.min(List.of(limits().time(), usual.multipliedBy(5).plus(LEAST_TIME)));
    List<Signature> seen = new ArrayList<>(List.of(trial.signature()));
    Oracle oracle = text -> unlocked(() -> judge(text, seen, limits().withTime(brief)));
    List<Finding> findings = new ArrayList<>(List.of(findingOf(entryPoint, 0, first)));
    if (!trial.showsBug()) {
      return findings;
    }
    List<Version<Document<?>>> versions = locked(() -> first.document().withoutTrigger(oracle));
    for (Optional<Part> next = agreedIn(versions); next.isPresent(); next = agreedIn(versions)) {
      Part part = next.get();
      if (part.trial().run().succeeded()) {
        return findings;
      } else if (findings.size() == MOST_IN_ONE_KERNEL) {
        return stopped(findings, "the search stops after " + MOST_IN_ONE_KERNEL + " failures");
      }
      seen.add(part.trial().signature());
      List<Version<Document<?>>> further = locked(() -> part.document().withoutTrigger(oracle));
      // A failure with no trigger in the code may come from what the edit has left unused.
      if (further.isEmpty()) {
        break;
      }
      findings.add(findingOf(entryPoint, findings.size(), part));
      versions = further;
    }
    if (versions.stream().anyMatch(version -> version.verdict() instanceof Verdict.Passes)) {
      return findings;
    }
    return stopped(
        findings,
        versions.isEmpty()
            ? "no edit was found that avoids the failure"
            : "the edits that avoid the failure lead to another, which may be of their own making");
  }

  private Finding findingOf(String entryPoint, int depth, Part part) throws InterruptedException {
    String text = locked(() -> original.loaded().standingAlone(form, part.document()));
    Finding finding = new Finding(entryPoint, depth, text, part.trial(), "");
    listener.accept(finding);
    return finding;
  }

  private static List<Finding> stopped(List<Finding> findings, String reason) {
    findings.add(findings.remove(findings.size() - 1).stoppedBy(reason));
    return findings;
  }

  /**
   * The failure behind a trigger, run with the full time limit, in which a slow version may
   * succeed. One edit may cause a failure of its own, so two must agree on it, unless only one will
   * do.
   */
  private Optional<Part> agreedIn(List<Version<Document<?>>> versions) throws InterruptedException {
    for (Version<Document<?>> version : versions) {
      if (version.verdict() instanceof Verdict.OtherFailure failure
          && versions.stream().filter(other -> shows(other, failure.signature())).count()
              >= Math.min(2, versions.size())) {
        Trial trial = run(version.document().text(), limits()).orElseThrow();
        if (trial.run().succeeded()
            || BugIdentity.SAME_BUILD.isSame(failure.signature(), trial.signature())) {
          return Optional.of(new Part(version.document(), trial));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean shows(Version<?> version, Signature signature) {
    return version.verdict() instanceof Verdict.OtherFailure other
        && BugIdentity.SAME_BUILD.isSame(signature, other.signature());
  }

  /** Any failure that has been seen counts as the same, so that none comes back. */
  private Verdict judge(String text, List<Signature> seen, Limits limits)
      throws InterruptedException {
    Trial trial = run(text, limits).orElse(null);
    if (trial != null && trial.run().succeeded()) {
      return new Verdict.Passes();
    } else if (trial == null || !trial.showsBug()) {
      return new Verdict.Invalid("it is refused");
    }
    Signature signature = trial.signature();
    if (seen.stream().anyMatch(known -> BugIdentity.SAME_BUILD.isSame(known, signature))) {
      return new Verdict.SameFailure();
    }
    return original.failure().objectionTo(trial).orElse(new Verdict.OtherFailure(signature));
  }

  private boolean isUnsound(Trial trial) throws InterruptedException {
    return trial.showsBug() && original.failure().objectionTo(trial).isPresent();
  }

  private Optional<Trial> run(String text, Limits limits) throws InterruptedException {
    Optional<TestCase> testCase = original.testCaseOf(text, form.quick());
    return testCase.isEmpty()
        ? Optional.empty()
        : Optional.of(original.setup().runner().run(testCase.get(), limits));
  }

  private Limits limits() {
    return original.failure().limits();
  }

  private interface Work<T> {
    T run() throws InterruptedException;
  }

  private <T> T locked(Work<T> work) throws InterruptedException {
    documents.lockInterruptibly();
    try {
      return work.run();
    } finally {
      documents.unlock();
    }
  }

  private <T> T unlocked(Work<T> work) throws InterruptedException {
    documents.unlock();
    try {
      return work.run();
    } finally {
      documents.lock();
    }
  }
}
