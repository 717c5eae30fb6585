package reduce.workflow.run;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Runner;
import reduce.oracles.process.Scratch;
import reduce.oracles.process.Workspace;
import reduce.oracles.source.Handover;
import reduce.oracles.tools.ToolInfo;
import reduce.oracles.tools.Toolbox;

/**
 * One reduction, from an input file to its outcome. To stop it, interrupt its thread.
 *
 * <p>What goes wrong through no fault of ours is thrown as a {@link Refusal}.
 */
public final class Reduction implements AutoCloseable {
  private final Request request;
  private final Scratch scratch;
  private final Tally tally;
  private final List<Job> jobs = new ArrayList<>();
  private final List<Descent> descents = new ArrayList<>();
  private String identity = "";
  private @Nullable Folder folder;

  private Reduction(Request request, Listener listener) {
    this.request = request;
    this.tally = new Tally(listener);
    this.scratch = new Scratch();
  }

  /** Finds the failure, and checks that it can be reduced. Nothing is written yet. */
  public static Reduction start(Request request, Listener listener) throws InterruptedException {
    Reduction reduction = new Reduction(request, listener);
    try {
      Job job = reduction.prepare(Harness.of(request, reduction.scratch));
      reduction.identity = Identity.of(job, request.keepCommand());
      return reduction;
    } catch (UncheckedIOException e) {
      throw refusal(e);
    } finally {
      if (reduction.identity.isEmpty()) {
        reduction.close();
      }
    }
  }

  private Job prepare(Harness harness) throws InterruptedException {
    tally.countCallsOf(harness.judge().runner());
    Job job = Job.prepare(harness, request.directory(), tally);
    jobs.add(job);
    programsOf(job).values().forEach(Toolbox::askVersionEarly);
    return job;
  }

  /** The command that fails on the original, whether it was given or found. */
  public Command command() {
    return jobs.get(0).command();
  }

  /** What a folder is to this reduction. */
  public Standing standingIn(Path path) {
    return Folder.standing(path, identity);
  }

  /** Reduces, or goes on reducing, in a folder, which stays locked until this is closed. */
  public Outcome run(Path path) {
    try {
      Folder opened = Folder.open(path, identity, tally);
      folder = opened;
      opened.takeOver(scratch);
      Ending ending = descend(opened);
      if (ending != Ending.FINISHED && descents.get(descents.size() - 1).needsConfirming()) {
        tally.warning(
            "the run stopped before its closing check that the result is the same bug; run it again to finish");
      }
      return outcome(ending);
    } catch (UncheckedIOException e) {
      throw refusal(e);
    }
  }

  private Ending descend(Folder opened) {
    Duration left =
        Objects.requireNonNullElse(request.maxTime(), Limits.NONE.time()).minus(tally.elapsed());
    Alarm alarm = new Alarm(left, Thread.currentThread()::interrupt);
    try (alarm) {
      Descent first = takeDown(jobs.get(0), opened);
      if (!request.keepCommand() && !first.job().harness().input().format().isIr()) {
        carryOnIntoIr(first, opened);
      }
      return Ending.FINISHED;
    } catch (InterruptedException e) {
      return alarm.rang() ? Ending.OUT_OF_TIME : Ending.INTERRUPTED;
    }
  }

  private Descent takeDown(Job job, Folder opened) throws InterruptedException {
    Descent descent = new Descent(job, opened, request.jobs(), tally);
    descents.add(descent);
    try {
      descent.run(request.keepCommand());
      return descent;
    } catch (Descent.MisplacedTrust e) {
      Job checked = job.checked(tally);
      descents.remove(descent);
      return takeDown(checked, opened);
    }
  }

  private void carryOnIntoIr(Descent source, Folder opened) throws InterruptedException {
    try {
      Handover handover = Handover.in(source.shown(), source.judge().runner()).orElse(null);
      if (handover != null) {
        tally.note("the failing stage reads IR, so that is reduced too");
        takeDown(prepare(harnessOf(handover)), opened);
      }
    } catch (Refusal refusal) {
      descents.retainAll(List.of(source));
      tally.warning("the IR that the source compiles to was not reduced: " + refusal.getMessage());
    }
  }

  private Harness harnessOf(Handover handover) {
    Criteria criteria = request.criteria().withCommand(handover.command()).withPassesOn(null);
    String name = Bitcode.is(handover.module()) ? "module.bc" : "module.ll";
    Input module = Input.of(name, handover.module(), request.home());
    return Harness.of(module, List.of(), criteria, request, scratch);
  }

  private Outcome outcome(Ending ending) {
    List<Result> results = new ArrayList<>();
    while (results.size() < descents.size()) {
      try {
        Thread.interrupted();
        results.add(descents.get(results.size()).result());
      } catch (InterruptedException again) {
        tally.note("saving the result");
      }
    }
    Map<String, Path> programs = new LinkedHashMap<>();
    jobs.forEach(job -> programs.putAll(programsOf(job)));
    List<ToolInfo> tools =
        programs.entrySet().stream()
            .map(program -> Toolbox.describe(program.getKey(), program.getValue()))
            .toList();
    return tally.outcome(results, ending, tools, descents.get(0).rate(), descents.get(0).timeout());
  }

  /** A script is no tool, and is never asked for its version. */
  private static Map<String, Path> programsOf(Job job) {
    Map<String, Path> programs = new LinkedHashMap<>();
    for (Stage stage : job.command().stages()) {
      if (!stage.isShell() && !job.judge().goal().isScript()) {
        programs.put(stage.program(), job.judge().runner().programOf(stage));
      }
    }
    return programs;
  }

  /**
   * Whether a script that runs a result's command shows the result's failure.
   *
   * @param words start the script, which exits as the command does, or with 124 for a hang
   * @param settings variables for the script
   */
  public boolean confirms(Result result, List<String> words, Map<String, String> settings)
      throws InterruptedException {
    Descent descent =
        descents.get(result.suffix().equals(jobs.get(0).harness().input().suffix()) ? 0 : 1);
    return Replay.shows(
        descent.judge(),
        words,
        new Runner(scratch, new Workspace(request.directory(), "unused", settings, "")));
  }

  private static Refusal refusal(UncheckedIOException e) {
    return Refusal.badInput(
        requireNonNull(e.getCause()).getMessage()
            + ". If a disk is full, free some space: the same command goes on where this run stopped.");
  }

  @Override
  public void close() {
    jobs.forEach(Job::close);
    scratch.close();
    if (folder != null) {
      folder.close();
    }
  }
}
