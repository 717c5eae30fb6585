package reduce.oracles.compare;

import java.util.List;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;

/**
 * Names the files that a comparison leaves when it finds a wrong result, and that a bundle takes.
 */
public final class ComparisonFiles {
  public static final String VALUES = "values.txt";
  public static final String AMBER = "regression.amber";
  public static final String PIGLIT_OF_SOURCE = "regression.cl";
  public static final String PIGLIT_OF_MODULE = "regression.program_test";

  private ComparisonFiles() {}

  /** All that may be there after a command. */
  public static List<String> of(Command command) {
    return DeviceStage.comparisonIn(command)
        .map(
            stage ->
                stage
                    .module()
                    .map(module -> List.of(VALUES, module, AMBER, PIGLIT_OF_MODULE))
                    .orElse(List.of(VALUES, PIGLIT_OF_SOURCE)))
        .orElse(List.of());
  }
}
