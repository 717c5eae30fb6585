package reduce.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.bundle.BundleWriter;
import reduce.workflow.bundle.OriginalInput;
import reduce.workflow.bundle.UserEdits;
import reduce.workflow.chain.Outcome;
import reduce.workflow.chain.OutputDirectory;
import reduce.workflow.chain.Reduction;
import reduce.workflow.finding.Binding;
import reduce.workflow.finding.CheckResult;
import reduce.workflow.finding.InputChoice;
import reduce.workflow.handover.CrossStage;
import reduce.workflow.handover.Handover;
import reduce.workflow.handover.IsolatePass;
import reduce.workflow.intake.InputEntry;
import reduce.workflow.intake.InputExtractor;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.ir.IrKind;
import reduce.workflow.kinds.opencl.OpenClKind;
import reduce.workflow.kinds.spirv.SpirvKind;
import reduce.workflow.kinds.text.TextKind;
import reduce.workflow.request.Listener;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Report;

/** From what the user gave to a bundle or a verdict. */
public record Workflow(Host host, InputKinds kinds, List<Handover> handovers) {
  /** Every language that reduce knows. */
  public static final InputKinds KINDS =
      new InputKinds(List.of(new IrKind(), new SpirvKind(), new OpenClKind(), new TextKind()));

  /** The workflow with every language and every hand-over. */
  public static Workflow on(Host host) {
    return new Workflow(host, KINDS, List.of(new CrossStage(KINDS), new IsolatePass(KINDS)));
  }

  /**
   * Reduces an input and writes its bundle. An interrupt during the search gives the best so far.
   */
  public Bundle reduce(Request request, Destination destination, Listener listener)
      throws IOException, InterruptedException {
    try (InputExtractor extractor = InputExtractor.of(host, kinds, request.given())) {
      InputEntry entry = InputChoice.among(extractor, request);
      if (!entry.name().equals(extractor.given())) {
        listener.note("taking " + entry.name());
      }
      destination.checkAgainst(extractor);
      try {
        return reduce(request, new Binding(extractor, entry), destination, listener);
      } catch (UserError error) {
        InputEntry asSaved =
            InputChoice.asSavedIfNeeded(extractor, entry, request).orElseThrow(() -> error);
        listener.note("the failure needs the file's own line ends or odd bytes, so they stay");
        return reduce(request, new Binding(extractor, asSaved), destination, listener);
      }
    }
  }

  /** Runs the command once on an input. */
  public CheckResult check(Request request) throws InterruptedException {
    try (InputExtractor extractor = InputExtractor.of(host, kinds, request.given())) {
      InputEntry entry = InputChoice.among(extractor, request);
      return CheckResult.of(
          new Binding(
                  extractor, InputChoice.asSavedIfNeeded(extractor, entry, request).orElse(entry))
              .setup(request));
    }
  }

  private Bundle reduce(Request request, Binding input, Destination destination, Listener listener)
      throws IOException, InterruptedException {
    OriginalInput original = OriginalInput.of(input.extractor(), input.entry());
    try (Reduction reduction =
            new Reduction(input.setup(request), request.settings(), handovers, listener);
        OutputDirectory directory = destination.open(reduction, input.extractor(), listener)) {
      UserEdits edits = UserEdits.in(directory.path());
      edits.vouchForResults(directory.journal());
      Outcome outcome = reduction.run(directory);
      Report report = new BundleWriter(edits, outcome, kinds).write(original);
      destination.copy(outcome.steps(), input.extractor(), listener);
      return new Bundle(
          requireNonNullElse(destination.directory(), directory.path().getFileName()),
          report,
          outcome.steps(),
          outcome.analysis().origins());
    } catch (UncheckedIOException e) {
      throw UserError.badInput(
          requireNonNull(e.getCause()).getMessage()
              + ". If a disk is full, free some space: the same command goes on where this run stopped.");
    }
  }
}
