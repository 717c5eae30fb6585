package reduce.engine;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses which edits to try next.
 *
 * <p>Untried edits go in batches with about an even chance, since such an answer tells the most. A
 * rejected batch is bisected by risk until one edit is to blame, and that edit then waits for the
 * closing round. Long shots go last of all, when the document is likely to be the final one and the
 * closing round need not ask again.
 *
 * @param phases the phases still to run, the current one first
 * @param accused a batch known to hold an edit that loses the failure
 * @param streak how many new batches in a row were accepted; each doubles the next
 */
record Agenda<D, C>(
    List<Phase<D, C>> phases, Experience experience, @Nullable Batch<D, C> accused, int streak) {
  private static final double EVEN_CHANCE_RISK = Math.log(2);
  private static final double RETRY_CHANCE = 0.05;
  private static final double LONG_SHOT_RISK = 0.8;

  static <D, C> Agenda<D, C> of(List<Phase<D, C>> phases) {
    return new Agenda<>(phases, Experience.NONE, null, 0);
  }

  boolean isFinished() {
    return phases.isEmpty();
  }

  Phase.Goal goal() {
    return phases.get(0).goal();
  }

  boolean isLastToMinimise() {
    return goal() == Phase.Goal.MINIMISE
        && phases.stream().skip(1).noneMatch(phase -> phase.goal() == Phase.Goal.MINIMISE);
  }

  Agenda<D, C> nextPhase() {
    return new Agenda<>(phases.subList(1, phases.size()), experience, null, 0);
  }

  /** The batch to try, or empty when the current phase is over. */
  Optional<Batch<D, C>> next(Menu<D, C> menu) {
    return halfOfAccused()
        .or(() -> untried(menu, option -> option.edit().risk() < LONG_SHOT_RISK))
        .or(() -> untried(menu, option -> true))
        .or(() -> longestWaiting(menu));
  }

  Agenda<D, C> accepted(Batch<D, C> batch, Menu<D, C> menu) {
    Experience learnt = experience.accepted(batch.options());
    if (goal() == Phase.Goal.NORMALISE) {
      learnt = learnt.settle(batch.options());
    }
    return accused == null
        ? new Agenda<>(phases, learnt, null, streak + 1)
        : new Agenda<>(phases, learnt, remainder(accused, batch, menu), 0);
  }

  Agenda<D, C> rejected(Batch<D, C> batch) {
    return batch.size() == 1
        ? new Agenda<>(phases, experience.rejected(batch.riskiest()), null, 0)
        : new Agenda<>(phases, experience, batch, 0);
  }

  /** Sets aside an edit that is not worth a call, which says nothing about the failure. */
  Agenda<D, C> without(Option<C> option) {
    return new Agenda<>(phases, experience.settle(List.of(option)), accused, streak);
  }

  /** Puts off some edits of the pass that listed an unfit one, from that one on, unscreened. */
  Agenda<D, C> postponing(List<Option<C>> listed, Option<C> unfit, long count) {
    List<Option<C>> alike =
        listed.stream()
            .filter(option -> option.pass().equals(unfit.pass()))
            .dropWhile(option -> !option.key().equals(unfit.key()))
            .filter(experience::isUntried)
            .toList();
    // Never all of them: where the unfit ones end, a batch can start.
    int postponed = (int) Math.min(count, alike.size() / 2);
    return new Agenda<>(phases, experience.postpone(alike.subList(0, postponed)), accused, streak);
  }

  /** After the move that starts a detour, a closing round begins with the coarsest edits. */
  Agenda<D, C> afterMove() {
    return new Agenda<>(phases, experience.outdated(), null, 0);
  }

  /** The one edit of some passes that is the likeliest to be accepted. */
  Optional<Batch<D, C>> safestUntried(Menu<D, C> menu, List<Pass<D, C>> passes) {
    return menu.options(passes).stream()
        .filter(experience::isUntried)
        .min(Comparator.comparingDouble(experience::risk))
        .map(option -> new Batch<>(passes, List.of(option), Math.exp(-experience.risk(option))));
  }

  /** What is left of the accused batch once a part is accepted, as edits of the new document. */
  private @Nullable Batch<D, C> remainder(Batch<D, C> whole, Batch<D, C> part, Menu<D, C> menu) {
    Set<Option.Key> left = new HashSet<>();
    whole.options().forEach(option -> left.add(option.key()));
    part.options().forEach(option -> left.remove(option.key()));
    List<Option<C>> options =
        safestFirst(menu.options(whole.tier()).stream().filter(o -> left.remove(o.key())));
    return options.isEmpty() ? null : new Batch<>(whole.tier(), options, whole.chance());
  }

  private Optional<Batch<D, C>> halfOfAccused() {
    if (accused == null) {
      return Optional.empty();
    }
    List<Option<C>> options = accused.options().stream().filter(experience::isUntried).toList();
    if (options.size() <= 1) {
      // A last suspect is asked about too. That tends to be a repeat, which the cache answers.
      return options.stream().findAny().map(last -> retry(accused.tier(), last));
    }
    List<Option<C>> allButOne = options.subList(0, options.size() - 1);
    return Optional.of(new Batch<>(accused.tier(), prefix(allButOne, risk(options) / 2), 0.5));
  }

  private Optional<Batch<D, C>> untried(Menu<D, C> menu, Predicate<Option<C>> isDue) {
    for (List<Pass<D, C>> tier : phases.get(0).tiers()) {
      Set<String> nodes = new HashSet<>();
      List<Option<C>> options =
          safestFirst(
              menu.options(tier).stream()
                  .filter(isDue.and(experience::isUntried))
                  .filter(option -> nodes.add(option.edit().node())));
      if (!options.isEmpty()) {
        List<Option<C>> batch = prefix(options, Math.scalb(EVEN_CHANCE_RISK, streak));
        return Optional.of(new Batch<>(tier, batch, Math.exp(-risk(batch))));
      }
    }
    return Optional.empty();
  }

  /** The closing round goes in a circle, and so ends one lap after its last success. */
  private Optional<Batch<D, C>> longestWaiting(Menu<D, C> menu) {
    if (goal() != Phase.Goal.MINIMISE) {
      return Optional.empty();
    }
    return phases.get(0).tiers().stream()
        .flatMap(tier -> menu.options(tier).stream().map(option -> retry(tier, option)))
        .filter(batch -> experience.triedAt(batch.riskiest()) < experience.version())
        .min(Comparator.comparingInt(batch -> experience.triedAt(batch.riskiest())));
  }

  private Batch<D, C> retry(List<Pass<D, C>> tier, Option<C> option) {
    return new Batch<>(tier, List.of(option), RETRY_CHANCE);
  }

  private List<Option<C>> safestFirst(Stream<Option<C>> options) {
    record Rated<C>(Option<C> option, double risk) {}
    return options
        .map(option -> new Rated<>(option, experience.risk(option)))
        .sorted(Comparator.comparingDouble(Rated::risk))
        .map(Rated::option)
        .toList();
  }

  /** The prefix, of one edit at least, whose risk is nearest to the budget. */
  private List<Option<C>> prefix(List<Option<C>> options, double budget) {
    int length = 1;
    double spent = experience.risk(options.get(0));
    while (length < options.size() && spent + experience.risk(options.get(length)) / 2 < budget) {
      spent += experience.risk(options.get(length++));
    }
    return options.subList(0, length);
  }

  private double risk(List<Option<C>> options) {
    return options.stream().mapToDouble(experience::risk).sum();
  }
}
