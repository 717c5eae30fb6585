package reduce.workflow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import reduce.oracles.Refusal;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.bundle.BundleFolder;
import reduce.workflow.bundle.BundleWriter;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.Entry;
import reduce.workflow.intake.Intake;
import reduce.workflow.run.Check;
import reduce.workflow.run.Listener;
import reduce.workflow.run.Outcome;
import reduce.workflow.run.Reduction;
import reduce.workflow.run.Request;

/** From what the user gave to a bundle or a verdict. */
public final class Workflow {
  private Workflow() {}

  /**
   * Reduces an input and writes its bundle. An interrupt during the search gives the best so far.
   */
  public static Bundle reduce(Task task, Destination destination, Listener listener)
      throws IOException, InterruptedException {
    try (Intake intake = Intake.of(task.input())) {
      Entry input = InputChoice.among(intake, task);
      if (!input.name().equals(intake.given())) {
        listener.note("taking " + input.name());
      }
      destination.checkAgainst(intake);
      try {
        return reduce(task, intake, input, destination, listener);
      } catch (Refusal refusal) {
        Entry asSaved = asSavedIfItFails(task, intake, input).orElseThrow(() -> refusal);
        listener.note("the failure needs the file's own line ends or odd characters, so they stay");
        return reduce(task, intake, asSaved, destination, listener);
      }
    }
  }

  /** Runs the command once on an input. */
  public static Check check(Task task) throws InterruptedException {
    try (Intake intake = Intake.of(task.input())) {
      Entry input = InputChoice.among(intake, task);
      return Check.once(
          Requests.of(task, intake, asSavedIfItFails(task, intake, input).orElse(input)));
    }
  }

  private static Bundle reduce(
      Task task, Intake intake, Entry input, Destination destination, Listener listener)
      throws IOException, InterruptedException {
    Request request = Requests.of(task, intake, input);
    try (Reduction reduction = Reduction.start(request, listener)) {
      Path folder =
          destination.folder() == null
              ? BundleFolder.firstFor(reduction, FileNames.stem(Path.of(intake.given())), listener)
              : BundleFolder.chosen(reduction, destination.folder());
      Outcome outcome = reduction.run(folder);
      destination.copy(outcome.results(), listener);
      return new BundleWriter(folder, reduction, request, outcome).write(intake, input);
    }
  }

  private static Optional<Entry> asSavedIfItFails(Task task, Intake intake, Entry input)
      throws InterruptedException {
    if (input.asSaved().isEmpty()) {
      return Optional.empty();
    }
    Entry asSaved = new Entry(input.name(), input.asSaved().get(), input.home(), Optional.empty());
    boolean isNeeded =
        FirstRun.of(Requests.of(task, intake, input)).kind() != FirstRun.Kind.FAILS
            && FirstRun.of(Requests.of(task, intake, asSaved)).kind() == FirstRun.Kind.FAILS;
    return isNeeded ? Optional.of(asSaved) : Optional.empty();
  }
}
