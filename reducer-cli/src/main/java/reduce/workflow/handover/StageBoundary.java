package reduce.workflow.handover;

import java.util.Optional;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.kinds.TestSetup;

/**
 * The place where a stage of a command takes a file from those before it.
 *
 * @param earlier writes the file
 * @param later has {@code @@} for it
 */
public record StageBoundary(Command earlier, String file, Command later) {
  private static final String PIPED = "piped";

  /** The boundary before a stage, if the stages from there on need nothing but that file. */
  public static Optional<StageBoundary> before(int stage, Command command) {
    if (stage == 0) {
      return Optional.empty();
    }
    Stage writer = command.stages().get(stage - 1);
    Command earlier = command.slice(0, stage);
    Command later = command.slice(stage, command.stages().size());
    Stage reader = later.stages().get(0);
    String file =
        writer.piped()
            ? PIPED
            : earlier.outputs().stream().filter(reader::mentions).findFirst().orElse(null);
    if (file == null || later.reader().isPresent()) {
      return Optional.empty();
    }
    if (writer.piped()) {
      earlier = earlier.with(stage - 1, earlier.stages().get(stage - 1).redirecting(">", PIPED));
      later = later.with(0, reader.redirecting("<", PIPED));
    }
    return Optional.of(new StageBoundary(earlier, file, later.replacing(file, Command.INPUT)));
  }

  /** The file that is made of a test case's input. */
  public Optional<byte[]> cross(TestSetup setup, TestCase testCase) throws InterruptedException {
    return setup
        .runner()
        .produce(testCase.with(earlier), file, setup.limits().withTime(Limits.NONE.time()));
  }
}
