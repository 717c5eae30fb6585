package reduce.workflow.run;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import reduce.command.Command;
import reduce.oracles.Refusal;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.Toolbox;

/** Looks for a command that fails as asked, among those that the tools' plug-ins offer. */
final class Discovery {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final int BYTES_A_SECOND = 100_000;

  private final Harness harness;
  private final Sample sample;
  private final Limits limits;
  private final List<Trial> tried = new ArrayList<>();
  private final List<Trial> failing = new ArrayList<>();

  private Discovery(Harness harness, Sample sample) {
    this.harness = harness;
    this.sample = sample;
    Limits given = harness.judge().limits();
    Duration patience = PATIENCE.plusSeconds(harness.input().bytes().length / BYTES_A_SECOND);
    this.limits = harness.criteria().timeout() == null ? given.withTime(patience) : given;
  }

  static Discovery run(Harness harness) throws InterruptedException {
    Input input = harness.input();
    Sample sample =
        input.format().isIr()
            ? IrSource.read(harness, List.of()).sample()
            : new Sample(input.format(), "", OptionalInt.empty());
    Discovery discovery = new Discovery(harness, sample);
    for (Tool tool : Toolbox.plugIns()) {
      discovery.firstFailureOf(tool).ifPresent(discovery.failing::add);
    }
    if (discovery.tried.isEmpty()) {
      throw input.format() == Sample.Format.OTHER_TEXT
          ? Refusal.badInput(
              input.name()
                  + " is neither LLVM IR nor OpenCL C; give the failing command with --command")
          : Refusal.missingTool(
              "no tool on PATH can read "
                  + input.name()
                  + "; install llvm-spirv or clspv, or give the failing command with --command");
    }
    return discovery;
  }

  /** The first failure as asked; or else the first run that failed at all; or else the first. */
  Trial likeliest() {
    return Stream.of(
            failing.stream(),
            tried.stream().filter(trial -> !trial.run().succeeded() && isBug(trial)),
            tried.stream())
        .flatMap(trials -> trials)
        .findFirst()
        .orElseThrow();
  }

  /**
   * The one failure that was found.
   *
   * @throws Refusal if there is none, or several that differ
   */
  Trial only() {
    if (failing.isEmpty()) {
      String wanted =
          harness.criteria().regex() == null
              ? ""
              : " with output that matches `" + harness.criteria().regex() + "`";
      throw Refusal.doesNotFail(
          "no tool fails on "
              + harness.input().name()
              + wanted
              + ". These were tried:\n"
              + tried.stream()
                  .map(trial -> "  " + trial.command() + "\n    " + Outputs.answer(trial) + "\n")
                  .collect(joining())
              + "Give the failing command, with its flags, after -- or in --command. For a hang, add --timeout.");
    }
    if (failing.stream()
            .map(Outputs::answer)
            .map(answer -> answer.replaceFirst("^\\S+ ", ""))
            .distinct()
            .count()
        > 1) {
      throw Refusal.badInput(
          "several tools fail on "
              + harness.input().name()
              + " in different ways. Add one of these:\n"
              + failing.stream()
                  .map(
                      trial ->
                          "  --command "
                              + Command.quote(trial.command().toString())
                              + "\n    "
                              + Outputs.answer(trial))
                  .collect(joining("\n")));
    }
    return failing.get(0);
  }

  private Optional<Trial> firstFailureOf(Tool tool) throws InterruptedException {
    for (Path build : closestFirst(tool)) {
      for (String line : tool.commands(build.toFile().getName(), sample)) {
        Trial trial = harness.tryOriginal(Command.parse(line), limits);
        tried.add(trial);
        if (harness.failsAsAsked(trial) && (harness.criteria().regex() != null || isBug(trial))) {
          return Optional.of(
              new Trial(
                  trial.command().slice(0, trial.run().stage() + 1), trial.input(), trial.run()));
        }
        if (trial.run().ending() == Run.Ending.OUT_OF_TIME) {
          break;
        }
      }
    }
    return Optional.empty();
  }

  /** The builds that are new enough for the input: its own LLVM first, or else the newest. */
  private List<Path> closestFirst(Tool tool) {
    List<Path> builds =
        Toolbox.buildsOf(tool).stream()
            .filter(build -> !tool.commands(build.toFile().getName(), sample).isEmpty())
            .toList();
    int own = sample.llvm().orElse(0);
    return builds.stream()
        .filter(
            build ->
                sample.format() != Sample.Format.BITCODE
                    || Toolbox.llvmOf(build).orElse(own) >= own)
        .sorted(
            Comparator.comparingInt(
                build -> Math.abs(Toolbox.llvmOf(build).orElse(own) - sample.llvm().orElse(1000))))
        .toList();
  }

  private static boolean isBug(Trial trial) {
    return Kinds.isBug(trial.diagnosis().signature());
  }
}
