package reduce.workflow.finding;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.OddWidths;
import reduce.oracles.host.Pool;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.BuiltIn;
import reduce.shell.Command;
import reduce.workflow.finding.DiscoveryResults.Stretch;
import reduce.workflow.kinds.CommandSuggestions;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.FailureSpec;

/** Looks for a command that fails as asked, among those that the tools' plug-ins offer. */
final class Discovery {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final int BYTES_A_SECOND = 100_000;

  /** A way through the tools that one of them offers, such as clang and then llvm-spirv. */
  private record Route(Tool offerer, List<String> tools) {}

  /**
   * A command that is worth a try.
   *
   * @param isUsual whether it is the first that its build offers for the route
   * @param lacks the flags that the code needs, and that it is tried without
   */
  private record Offer(Command command, Route route, boolean isUsual, List<String> lacks) {}

  private final TestSetup setup;
  private final CommandSuggestions offers;
  private final Limits limits;
  private final DiscoveryResults attempts;

  private Discovery(TestSetup setup, CommandSuggestions offers) {
    this.setup = setup;
    this.offers = offers;
    this.attempts = new DiscoveryResults(setup);
    Duration patience = PATIENCE.plusSeconds(setup.input().bytes().length / BYTES_A_SECOND);
    this.limits = setup.limits().withTime(requireNonNullElse(setup.spec().timeout(), patience));
  }

  /** Tries the tools that the text names, then those that the input suits, until some fail. */
  static DiscoveryResults run(TestSetup setup) throws InterruptedException {
    Input input = setup.input();
    Discovery discovery = new Discovery(setup, input.kind().offers(setup));
    for (Map.Entry<BuiltIn.Fit, List<Tool>> rank : discovery.toolsByFit().entrySet()) {
      discovery.tryAll(
          rank.getValue().stream().flatMap(tool -> discovery.offersOf(tool).stream()).toList(),
          rank.getKey());
      if (discovery.attempts.anyFailure()) {
        break;
      }
    }
    if (!discovery.attempts.anyTried()) {
      throw input.kind().noToolFor(input.name());
    }
    return discovery.attempts;
  }

  private Map<BuiltIn.Fit, List<Tool>> toolsByFit() {
    List<Tool> tools = setup.host().toolbox().plugIns();
    Optional<Tool> author =
        tools.stream()
            .filter(tool -> tool instanceof BuiltIn builtIn && builtIn.isAuthorOf(offers.code()))
            .findFirst();
    Map<BuiltIn.Fit, List<Tool>> ranks =
        tools.stream().collect(groupingBy(tool -> fitOf(tool, author), TreeMap::new, toList()));
    if (setup.spec().regex().isEmpty()) {
      ranks.remove(BuiltIn.Fit.ON_REQUEST);
    }
    return ranks;
  }

  /** Code that one compiler has half lowered follows rules that the others do not know. */
  private BuiltIn.Fit fitOf(Tool tool, Optional<Tool> author) {
    if (setup.input().mentions(tool.name()) || author.equals(Optional.of(tool))) {
      return BuiltIn.Fit.NAMED;
    }
    BuiltIn.Fit fit = offers.fit().apply(tool);
    return author.isPresent() && tool instanceof BuiltIn && fit != BuiltIn.Fit.ON_REQUEST
        ? BuiltIn.Fit.DOUBTFUL
        : fit;
  }

  /** The plainest command comes again at the end, as typed by someone who forgot a needed flag. */
  private List<Offer> offersOf(Tool tool) {
    List<String> needed =
        tool instanceof BuiltIn builtIn ? builtIn.flagsNeededBy(offers.code()) : List.of();
    List<Offer> offered = new ArrayList<>();
    List<Offer> forgetful = new ArrayList<>();
    for (List<String> ofBuild : offers.commands().apply(tool)) {
      Set<Route> routes = new HashSet<>();
      for (String line : ofBuild) {
        Command bare = Command.parse(line);
        Route route = new Route(tool, toolsOf(bare));
        boolean isUsual = routes.add(route);
        offered.add(
            new Offer(bare.with(0, bare.stages().get(0).plus(needed)), route, isUsual, List.of()));
        if (isUsual && !needed.isEmpty()) {
          forgetful.add(new Offer(bare, route, false, needed));
        }
      }
    }
    offered.addAll(forgetful);
    return offered;
  }

  private List<String> toolsOf(Command command) {
    return command.stages().stream()
        .map(stage -> setup.host().toolbox().toolOf(stage.program()).name())
        .toList();
  }

  /** Runs the routes side by side, each up to a run that may settle it. */
  private Map<Offer, Trial> runAhead(List<Offer> offered) throws InterruptedException {
    Pool pool = setup.host().pool();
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
    return setup.runner().run(offer.command(), setup.input().bytes(), limits);
  }

  private boolean maySettle(Trial trial) {
    FailureSpec spec = setup.spec();
    return trial.timedOut()
        || (spec.areMetBy(trial) && (spec.regex().isPresent() || DiscoveryResults.isBug(trial)));
  }

  /** Of each route, one failure is enough. The runs are weighed in the order of the offers. */
  private void tryAll(List<Offer> offered, BuiltIn.Fit fit) throws InterruptedException {
    Map<Offer, Trial> ahead = runAhead(offered);
    Set<Route> settled = new HashSet<>();
    Set<Route> passed = new HashSet<>();
    for (Offer offer : offered) {
      Route route = offer.route();
      if (settled.contains(route)) {
        continue;
      }
      Trial trial = ahead.containsKey(offer) ? ahead.get(offer) : trialOf(offer);
      Stretch beyondSuccess = offer.isUsual() ? Stretch.OTHER_BUILD : Stretch.OTHER_FLAGS;
      if (settles(offer, trial, passed.contains(route) ? beyondSuccess : Stretch.NONE, fit)) {
        settled.add(route);
      } else if (trial.run().succeeded()) {
        passed.add(route);
      }
    }
  }

  private boolean settles(Offer offer, Trial trial, Stretch stretch, BuiltIn.Fit fit)
      throws InterruptedException {
    attempts.addTried(trial);
    if (!maySettle(trial)) {
      return false;
    }
    if (!setup.spec().areMetBy(trial)) {
      attempts.addHang(trial);
      return true;
    }
    if (setup.spec().regex().isPresent()) {
      attempts.addFailure(trial, stretch);
      return true;
    }
    Optional<String> doubt = doubtOfFlags(offer, trial, stretch);
    if (doubt.isPresent()) {
      attempts.addDoubtful(trial, doubt.get());
    } else if (fit == BuiltIn.Fit.DOUBTFUL) {
      attempts.addDoubtful(trial, "the input was not made for this tool");
    } else {
      attempts.addFailure(trial, stretch);
    }
    return doubt.isEmpty();
  }

  /** Why the fault may be in the command's flags, so that other flags are still worth a try. */
  private Optional<String> doubtOfFlags(Offer offer, Trial trial, Stretch stretch)
      throws InterruptedException {
    if (!offer.lacks().isEmpty()) {
      return Optional.of("the code needs " + String.join(" ", offer.lacks()));
    }
    Signature found = trial.diagnosis().signature();
    boolean isLimit =
        OddWidths.areBlamedBy(found)
            ? OddWidths.areDeclaredIn(offers.code())
            : FailureKinds.isDeclaredLimit(found)
                || (stretch != Stretch.NONE && found.detail().startsWith("Unsupported"));
    if (isLimit) {
      return Optional.of("the code may need an extension or other flags");
    }
    return setup.input().kind().isFaultyIn(trial, setup)
        ? Optional.of("the code does not compile with these flags")
        : Optional.empty();
  }
}
