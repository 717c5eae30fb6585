package reduce.workflow.finding;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Kinds;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.BuiltIn;
import reduce.shell.Command;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.Offers;
import reduce.workflow.kinds.Subject;
import reduce.workflow.request.Criteria;
import reduce.workflow.request.Listener;

/** Looks for a command that fails as asked, among those that the tools' plug-ins offer. */
final class Discovery {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final int BYTES_A_SECOND = 100_000;

  /** A way through the tools that one of them offers, such as clang and then llvm-spirv. */
  private record Route(Tool offerer, List<String> tools) {}

  private record Offer(Command command, Route route) {}

  private final Subject subject;
  private final Limits limits;
  private final List<Trial> tried = new ArrayList<>();
  private final List<Trial> failing = new ArrayList<>();

  /** Failures that may be the user's own doing, and so are offered and not taken. */
  private final List<Trial> doubtful = new ArrayList<>();

  /** The commands that came after a likelier one through the same tools had succeeded. */
  private final Set<Command> farFetched = new HashSet<>();

  private Discovery(Subject subject) {
    this.subject = subject;
    Duration patience = PATIENCE.plusSeconds(subject.input().bytes().length / BYTES_A_SECOND);
    this.limits =
        subject.limits().withTime(requireNonNullElse(subject.criteria().timeout(), patience));
  }

  /** Tries the tools that the text names, then those that the input suits, until some fail. */
  static Discovery run(Subject subject) throws InterruptedException {
    Input input = subject.input();
    Offers offers = input.kind().offers(subject);
    Discovery discovery = new Discovery(subject);
    Map<BuiltIn.Fit, List<Tool>> ranks = new TreeMap<>();
    for (Tool tool : subject.host().toolbox().plugIns()) {
      BuiltIn.Fit rank = input.mentions(tool.name()) ? BuiltIn.Fit.NAMED : offers.fit().apply(tool);
      if (rank != BuiltIn.Fit.ON_REQUEST || subject.criteria().regex().isPresent()) {
        ranks.computeIfAbsent(rank, none -> new ArrayList<>()).add(tool);
      }
    }
    for (Map.Entry<BuiltIn.Fit, List<Tool>> rank : ranks.entrySet()) {
      List<Offer> offered =
          rank.getValue().stream().flatMap(tool -> discovery.offersOf(tool, offers)).toList();
      discovery.tryAll(offered, rank.getKey() == BuiltIn.Fit.DOUBTFUL);
      if (!discovery.failing.isEmpty()) {
        break;
      }
    }
    if (discovery.tried.isEmpty()) {
      throw input.kind().noToolFor(input.name());
    }
    return discovery;
  }

  private Stream<Offer> offersOf(Tool tool, Offers offers) {
    List<String> needed =
        tool instanceof BuiltIn builtIn ? builtIn.flagsNeededBy(offers.code()) : List.of();
    return offers.commands().apply(tool).stream()
        .flatMap(List::stream)
        .map(Command::parse)
        .map(offered -> offered.with(0, offered.stages().get(0).plus(needed)))
        .map(command -> new Offer(command, new Route(tool, toolsOf(command))));
  }

  private List<String> toolsOf(Command command) {
    return command.stages().stream()
        .map(stage -> subject.host().toolbox().toolOf(stage.program()).name())
        .toList();
  }

  /** Runs the routes side by side, each up to a run that may settle it. */
  private Map<Offer, Trial> runAhead(List<Offer> offered) throws InterruptedException {
    Pool pool = subject.host().pool();
    List<List<Offer>> routes =
        List.copyOf(
            offered.stream()
                .collect(groupingBy(Offer::route, LinkedHashMap::new, toList()))
                .values());
    List<List<Trial>> runs =
        pool.map(routes, route -> pool.mapUntil(route, this::trialOf, this::maySettle));
    Map<Offer, Trial> trials = new HashMap<>();
    for (int route = 0; route < routes.size(); route++) {
      for (int at = 0; at < runs.get(route).size(); at++) {
        trials.put(routes.get(route).get(at), runs.get(route).get(at));
      }
    }
    return trials;
  }

  private Trial trialOf(Offer offer) throws InterruptedException {
    return subject.bench().run(offer.command(), subject.input().bytes(), limits);
  }

  private boolean maySettle(Trial trial) {
    Criteria criteria = subject.criteria();
    return trial.timedOut()
        || (criteria.areMetBy(trial) && (criteria.regex().isPresent() || isBug(trial)));
  }

  /** Of each route, one failure is enough. The runs are weighed in the order of the offers. */
  private void tryAll(List<Offer> offered, boolean isDoubtful) throws InterruptedException {
    Map<Offer, Trial> ahead = runAhead(offered);
    Set<Route> settled = new HashSet<>();
    Set<Route> passed = new HashSet<>();
    for (Offer offer : offered) {
      Route route = offer.route();
      if (settled.contains(route)) {
        continue;
      }
      Trial trial = ahead.containsKey(offer) ? ahead.get(offer) : trialOf(offer);
      if (passed.contains(route)) {
        farFetched.add(trial.upToFailure().command());
      }
      if (settles(trial, isDoubtful)) {
        settled.add(route);
      } else if (trial.run().succeeded()) {
        passed.add(route);
      }
    }
  }

  private boolean settles(Trial trial, boolean isDoubtful) {
    tried.add(trial);
    Criteria criteria = subject.criteria();
    boolean isAsked = criteria.areMetBy(trial);
    if (isAsked && criteria.regex().isPresent()) {
      failing.add(trial.upToFailure());
    } else if (trial.timedOut() && !isAsked) {
      doubtful.add(0, trial.upToFailure());
    } else if (isAsked && isBug(trial)) {
      Signature found = trial.diagnosis().signature();
      boolean isLimit =
          Kinds.isDeclaredLimit(found)
              || (farFetched.contains(trial.upToFailure().command())
                  && found.detail().startsWith("Unsupported"));
      (isDoubtful || isLimit ? doubtful : failing).add(trial.upToFailure());
      return !isLimit;
    } else {
      return false;
    }
    return true;
  }

  /** The first failure as asked; or else a hang; or else the first run of all. */
  Trial likeliest() {
    return Stream.of(
            ranked().stream(),
            doubtful.stream().filter(Trial::timedOut),
            tried.stream().filter(trial -> subject.criteria().regex().isPresent() && isBug(trial)),
            tried.stream().filter(trial -> trial.run().succeeded()),
            tried.stream())
        .flatMap(trials -> trials)
        .findFirst()
        .orElseThrow();
  }

  /**
   * The failure that a person would take.
   *
   * @throws Refusal if there is none, or several that are as likely
   */
  Trial choice(Listener listener) {
    List<Trial> ranked = ranked();
    List<Trial> hangs = doubtful.stream().filter(Trial::timedOut).toList();
    if (ranked.isEmpty()) {
      throw Refusal.doesNotFail(whyNone(hangs));
    }
    Trial first = ranked.get(0);
    if (!hangs.isEmpty() || (ranked.size() > 1 && rankOf(ranked.get(1)) == rankOf(first))) {
      throw Refusal.badInput(
          "several tools fail on "
              + subject.input().name()
              + " in different ways. Add one of these:"
              + options(
                  distinct(Stream.of(hangs, ranked, doubtful).flatMap(List::stream).toList())));
    }
    if (ranked.size() > 1) {
      listener.note("these fail too:" + options(ranked.subList(1, ranked.size())));
    }
    return first;
  }

  private List<Trial> ranked() {
    return distinct(failing).stream().sorted(Comparator.comparingInt(this::rankOf)).toList();
  }

  /** A tool that the text names comes first; then the plainest command; then a crash. */
  private int rankOf(Trial trial) {
    boolean isCrash = !trial.run().succeeded() && Kinds.isCrash(trial.diagnosis().signature());
    return (subject.input().mentions(trial.tool().name()) ? 0 : 4)
        + (farFetched.contains(trial.command()) ? 2 : 0)
        + (isCrash ? 0 : 1);
  }

  private String whyNone(List<Trial> hangs) {
    String name = subject.input().name();
    if (!hangs.isEmpty()) {
      return hangs.get(0).tool().name()
          + " hangs on "
          + name
          + ", or is very slow. To reduce the hang, add:"
          + options(hangs);
    }
    String advice =
        "\nGive the failing command, with its flags, after -- or in --command. For a hang, add --timeout.";
    if (!doubtful.isEmpty()) {
      return "no tool fails on "
          + name
          + " in a way that is surely its own fault. If one of these is yours, add it:"
          + options(distinct(doubtful))
          + advice;
    }
    String wanted =
        subject
            .criteria()
            .regex()
            .map(regex -> " with output that matches `" + regex + "`")
            .orElse("");
    return "no tool fails on "
        + name
        + wanted
        + ". These were tried:"
        + list(tried, trial -> trial.command().toString())
        + advice;
  }

  private static List<Trial> distinct(List<Trial> trials) {
    Set<String> seen = new HashSet<>();
    return trials.stream()
        .filter(trial -> seen.add(trial.answer().replaceFirst("^\\S+ ", "")))
        .toList();
  }

  private static String options(List<Trial> trials) {
    return list(
        trials,
        trial ->
            (trial.timedOut() ? "--timeout 5 " : "")
                + "--command "
                + Command.quote(trial.command().toString()));
  }

  private static String list(List<Trial> trials, Function<Trial, String> heading) {
    return trials.stream()
        .map(trial -> "\n  " + heading.apply(trial) + "\n    " + trial.answer())
        .collect(joining());
  }

  private static boolean isBug(Trial trial) {
    return !trial.run().succeeded() && Kinds.isBug(trial.diagnosis().signature());
  }
}
