package reduce.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.host.Pool;
import reduce.oracles.process.Run;
import reduce.words.Vocabulary;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.bundle.BundleWriter;
import reduce.workflow.bundle.OriginalInput;
import reduce.workflow.bundle.UserEdits;
import reduce.workflow.chain.Chain;
import reduce.workflow.chain.Outcome;
import reduce.workflow.chain.TimeLimit;
import reduce.workflow.handover.CrossStage;
import reduce.workflow.handover.Handover;
import reduce.workflow.handover.IsolatePass;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.ir.IrKind;
import reduce.workflow.kinds.opencl.CFamilyKind;
import reduce.workflow.kinds.opencl.OpenClKind;
import reduce.workflow.kinds.spirv.SpirvKind;
import reduce.workflow.kinds.text.TextKind;
import reduce.workflow.logs.LogAdvice;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.reproducer.InputChoice;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.OutputDirectory;
import reduce.workflow.stored.Report;

/** From what the user gave to a bundle or a verdict. */
public record Workflow(Host host, InputKinds kinds, List<Handover> handovers) {
  /** Every language that reduce knows. */
  public static final InputKinds KINDS =
      new InputKinds(
          Stream.of(
                  List.of(new IrKind(), new SpirvKind(), new OpenClKind()),
                  List.of(CFamilyKind.values()),
                  List.of(new TextKind()))
              .<InputKind>flatMap(List::stream)
              .toList());

  public static Workflow on(Host host) {
    return new Workflow(host, KINDS, List.of(new CrossStage(KINDS), new IsolatePass(KINDS)));
  }

  /** The same workflow, seen from another working directory. */
  public Workflow in(Path directory) {
    return new Workflow(host.in(directory), kinds, handovers);
  }

  /** Loads the tables that a report needs, which is worth doing while tools run. */
  public static void prepareReports() {
    Json.prepare(Report.class);
    Json.prepare(KeptOriginal.class);
    Vocabulary.prepare();
  }

  /** Reduces an input and writes its bundle. An interrupt gives the best result so far. */
  public Bundle reduce(Request request, Destination destination, Listener listener)
      throws IOException, InterruptedException {
    TimeLimit limit = new TimeLimit(request);
    listener.phase("reading the input");
    try (InputExtractor extractor =
        InputExtractor.of(limit.watch(host), kinds, request.given(), logsFor(request))) {
      InputChoice choice = new InputChoice(extractor, request.spec());
      InputEntry entry = limit.beforeSearch(() -> choice.choose(request.entry()));
      if (!entry.name().equals(extractor.given())) {
        listener.note("taking " + entry.name());
      }
      OriginalInput original = OriginalInput.of(extractor, entry);
      Reproducer reproducer = Reproducer.of(extractor, entry, request.spec());
      Optional<ResultCopy> copy = destination.resultCopy();
      if (copy.isPresent()) {
        copy.get().checkAgainst(extractor, reproducer.setup());
      }
      Chain chain =
          limit.beforeSearch(
              () -> Chain.start(reproducer, request.settings(), kinds, handovers, listener));
      try (OutputDirectory directory =
          limit.beforeSearch(() -> destination.open(chain, extractor, listener))) {
        UserEdits edits = UserEdits.in(directory.path());
        Outcome outcome = chain.run(directory, limit);
        listener.phase("checking and writing the report");
        Path named = requireNonNullElse(destination.directory(), directory.path().getFileName());
        Bundle bundle = new BundleWriter(edits, outcome, kinds).write(original, named, limit);
        if (copy.isPresent()) {
          copy.get().write(outcome.steps(), extractor, listener);
        }
        return bundle;
      }
    } catch (UncheckedIOException e) {
      throw UserError.badInput(
          requireNonNull(e.getCause()).getMessage()
              + ". If a disk is full, free some space: the same command goes on where this run stopped.");
    }
  }

  /** With no command, a log of a failed build is answered with the commands that it shows. */
  private InputExtractor.LogReader logsFor(Request request) {
    return request.spec().commandIn(host.directory()).isEmpty()
        ? new LogAdvice(host, kinds)::offerFor
        : InputExtractor.LogReader.NONE;
  }

  public CheckResult check(Request request) throws InterruptedException {
    return with(request, Reproducer::check);
  }

  public Run run(Request request) throws InterruptedException {
    return with(request, Reproducer::run);
  }

  private <T> T with(Request request, Pool.Work<Reproducer, T> work) throws InterruptedException {
    try (InputExtractor extractor = InputExtractor.of(host, kinds, request.given())) {
      InputEntry entry = new InputChoice(extractor, request.spec()).choose(request.entry());
      return work.on(Reproducer.of(extractor, entry, request.spec()));
    }
  }
}
