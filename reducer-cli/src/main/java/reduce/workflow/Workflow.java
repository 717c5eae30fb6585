package reduce.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import reduce.oracles.Refusal;
import reduce.oracles.host.Host;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.bundle.BundleWriter;
import reduce.workflow.bundle.Original;
import reduce.workflow.bundle.UserEdits;
import reduce.workflow.chain.Folder;
import reduce.workflow.chain.Outcome;
import reduce.workflow.chain.Reduction;
import reduce.workflow.finding.Binding;
import reduce.workflow.finding.Examination;
import reduce.workflow.finding.InputChoice;
import reduce.workflow.handover.CrossStage;
import reduce.workflow.handover.Handover;
import reduce.workflow.handover.IsolatePass;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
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
    try (Intake intake = Intake.of(host, kinds, request.given())) {
      Entry entry = InputChoice.among(intake, request);
      if (!entry.name().equals(intake.given())) {
        listener.note("taking " + entry.name());
      }
      destination.checkAgainst(intake);
      try {
        return reduce(request, new Binding(intake, entry), destination, listener);
      } catch (Refusal refusal) {
        Entry asSaved =
            InputChoice.asSavedIfNeeded(intake, entry, request).orElseThrow(() -> refusal);
        listener.note("the failure needs the file's own line ends or odd bytes, so they stay");
        return reduce(request, new Binding(intake, asSaved), destination, listener);
      }
    }
  }

  /** Runs the command once on an input. */
  public Examination check(Request request) throws InterruptedException {
    try (Intake intake = Intake.of(host, kinds, request.given())) {
      Entry entry = InputChoice.among(intake, request);
      return Examination.of(
          new Binding(intake, InputChoice.asSavedIfNeeded(intake, entry, request).orElse(entry))
              .subject(request));
    }
  }

  private Bundle reduce(Request request, Binding input, Destination destination, Listener listener)
      throws IOException, InterruptedException {
    Original original = Original.of(input.intake(), input.entry());
    try (Reduction reduction =
            new Reduction(input.subject(request), request.effort(), handovers, listener);
        Folder folder = destination.open(reduction, input.intake(), listener)) {
      UserEdits edits = UserEdits.in(folder.path());
      edits.vouchForResults(folder.journal());
      Outcome outcome = reduction.run(folder);
      Report report = new BundleWriter(edits, outcome, kinds).write(original);
      destination.copy(outcome.links(), input.intake(), listener);
      return new Bundle(
          requireNonNullElse(destination.folder(), folder.path().getFileName()),
          report,
          outcome.links(),
          outcome.insights().origins());
    } catch (UncheckedIOException e) {
      throw Refusal.badInput(
          requireNonNull(e.getCause()).getMessage()
              + ". If a disk is full, free some space: the same command goes on where this run stopped.");
    }
  }
}
