package reduce.workflow.reproducer;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Builds;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputProfile;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.DiscoveryResults.Candidate;
import reduce.workflow.reproducer.DiscoveryResults.Distance;
import reduce.workflow.reproducer.DiscoveryResults.Outcome;

/** Looks for a command that fails as asked, among those that the tools suggest. */
record Discovery(TestSetup setup, InputProfile profile) {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);
  private static final int BYTES_A_SECOND = 100_000;

  /**
   * A command that is worth a try.
   *
   * @param isUsual whether it is the first that its build suggests with these tools
   * @param lacks the flags that the code needs, and that it is tried without
   */
  private record Suggestion(Command command, boolean isUsual, List<String> lacks) {}

  /** Its run, and whether the input has an error that the tool may have died before naming. */
  private record Tried(Suggestion suggestion, Trial trial, boolean isFaulty) {}

  /** Tries the tools that the text names, then those that the input suits, until some fail. */
  static DiscoveryResults run(TestSetup setup) throws InterruptedException {
    Discovery discovery = new Discovery(setup, setup.input().kind().profile(setup));
    List<Candidate> candidates = new ArrayList<>();
    for (Map.Entry<Tool.Fit, List<Tool>> rank : discovery.toolsByFit().entrySet()) {
      List<List<Suggestion>> routes =
          rank.getValue().stream().flatMap(discovery::routesOf).toList();
      setup
          .host()
          .pool()
          .map(routes, route -> discovery.tryRoute(route, rank.getKey()))
          .forEach(candidates::addAll);
      if (candidates.stream().anyMatch(candidate -> candidate.outcome() == Outcome.FAILS)) {
        break;
      }
    }
    if (candidates.isEmpty()) {
      throw setup.input().kind().noToolFor(setup.input().name());
    }
    return new DiscoveryResults(setup, candidates);
  }

  private Map<Tool.Fit, List<Tool>> toolsByFit() {
    List<Tool> tools = setup.host().toolbox().plugIns();
    Optional<Tool> author =
        tools.stream().filter(tool -> tool.isAuthorOf(profile.sample().code())).findFirst();
    return tools.stream()
        .filter(
            tool -> fitOf(tool, author) != Tool.Fit.ON_REQUEST || setup.spec().regex().isPresent())
        .collect(groupingBy(tool -> fitOf(tool, author), TreeMap::new, toList()));
  }

  /** Code that one compiler has half lowered follows rules that the others do not know. */
  private Tool.Fit fitOf(Tool tool, Optional<Tool> author) {
    if (setup.input().mentions(tool.name()) || author.equals(Optional.of(tool))) {
      return Tool.Fit.NAMED;
    }
    Tool.Fit fit = tool.fit(profile.sample());
    return author.isPresent() && fit != Tool.Fit.ON_REQUEST ? Tool.Fit.DOUBTFUL : fit;
  }

  /**
   * A tool's commands, grouped by the tools that they run, such as clang and then llvm-spirv. The
   * plainest come again at the end, as typed by someone who forgot a needed flag.
   */
  private Stream<List<Suggestion>> routesOf(Tool tool) {
    List<String> needed = tool.flagsNeededBy(profile.sample().code());
    List<Suggestion> all = new ArrayList<>();
    List<Suggestion> forgetful = new ArrayList<>();
    for (List<String> ofBuild : commandsOf(tool)) {
      Set<List<String>> routes = new HashSet<>();
      for (String line : ofBuild) {
        Command bare = Command.parse(profile.adapt().apply(line));
        boolean isUsual = routes.add(toolsOf(bare));
        all.add(
            new Suggestion(bare.with(0, bare.stages().get(0).plus(needed)), isUsual, List.of()));
        if (isUsual && !needed.isEmpty()) {
          forgetful.add(new Suggestion(bare, false, needed));
        }
      }
    }
    all.addAll(forgetful);
    return all.stream()
        .collect(groupingBy(each -> toolsOf(each.command()), LinkedHashMap::new, toList()))
        .values()
        .stream();
  }

  /** The commands of each build that is new enough: the input's own LLVM first, or the newest. */
  private List<List<String>> commandsOf(Tool tool) {
    Builds builds = setup.host().builds();
    Sample sample = profile.sample();
    int own = sample.llvm().orElse(0);
    Comparator<Path> likeliestLast =
        Comparator.comparing(
                (Path build) -> builds.llvmOf(build).orElse(own) == sample.llvm().orElse(-1))
            .thenComparingInt(build -> builds.llvmOf(build).orElse(own))
            .thenComparingInt(builds::rankOf);
    Function<Path, List<String>> commands = build -> tool.commands(FileNames.name(build), sample);
    return builds.of(tool.name()).stream()
        .filter(build -> !commands.apply(build).isEmpty())
        .filter(
            build ->
                sample.format() != Sample.Format.BITCODE || builds.llvmOf(build).orElse(own) >= own)
        .sorted(likeliestLast.reversed())
        .map(commands)
        .toList();
  }

  private List<String> toolsOf(Command command) {
    return command.stages().stream().map(stage -> setup.host().toolOf(stage).name()).toList();
  }

  /** Of each route one failure is enough, unless other flags may do without it. */
  private List<Candidate> tryRoute(List<Suggestion> route, Tool.Fit fit)
      throws InterruptedException {
    List<Candidate> candidates = new ArrayList<>();
    setup.host().pool().mapUntil(route, this::run, tried -> settles(tried, fit, candidates));
    return candidates;
  }

  private Tried run(Suggestion suggestion) throws InterruptedException {
    Input input = setup.input();
    Duration usual = TIME_LIMIT.plusSeconds(input.bytes().length / BYTES_A_SECOND);
    Limits limits = setup.limits().withTime(requireNonNullElse(setup.spec().timeout(), usual));
    Trial trial =
        setup
            .runner()
            .run(TestCase.of(suggestion.command(), setup.inputName(), input.bytes()), limits);
    boolean isUnasked = setup.spec().regex().isEmpty() && setup.spec().findsBugIn(trial);
    return new Tried(suggestion, trial, isUnasked && input.kind().isFaultyIn(trial, setup));
  }

  /** Adds a run to those of its route, and says whether it is the last that is needed. */
  private boolean settles(Tried tried, Tool.Fit fit, List<Candidate> route) {
    Trial trial = tried.trial();
    boolean isFirstTry = route.stream().noneMatch(earlier -> earlier.trial().run().succeeded());
    Distance beyondSuccess =
        tried.suggestion().isUsual() ? Distance.OTHER_BUILD : Distance.OTHER_FLAGS;
    Distance distance = isFirstTry ? Distance.NONE : beyondSuccess;
    if (!setup.spec().findsBugIn(trial)) {
      route.add(
          new Candidate(trial, trial.timedOut() ? Outcome.HANGS : Outcome.NO_BUG, distance, ""));
      return trial.timedOut();
    }
    boolean isAsked = setup.spec().regex().isPresent();
    String ofFlags = isAsked ? "" : doubtOfFlags(tried, isFirstTry);
    boolean isUnfit = !isAsked && ofFlags.isEmpty() && fit == Tool.Fit.DOUBTFUL;
    String doubt = isUnfit ? "the input was not made for this tool" : ofFlags;
    route.add(
        new Candidate(trial, doubt.isEmpty() ? Outcome.FAILS : Outcome.DOUBTFUL, distance, doubt));
    return ofFlags.isEmpty();
  }

  /** Why the fault may be in the command's flags; or empty. */
  private String doubtOfFlags(Tried tried, boolean isFirstTry) {
    if (!tried.suggestion().lacks().isEmpty()) {
      return "the code needs " + String.join(" ", tried.suggestion().lacks());
    } else if (FailureKinds.needsOtherFlags(
        tried.trial().signature(), profile.sample().code(), !isFirstTry)) {
      return "the code may need an extension or other flags";
    }
    return tried.isFaulty() ? "the code does not compile with these flags" : "";
  }
}
