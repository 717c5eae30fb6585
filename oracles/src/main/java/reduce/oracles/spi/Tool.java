package reduce.oracles.spi;

import java.util.List;
import java.util.Optional;

/**
 * What is known about one compiler or checker. Any command can be reduced without this; a plug-in
 * lets its tool be found unasked, and gives reports their tracker and their regression test.
 *
 * <p>Plug-ins are found by {@link java.util.ServiceLoader}.
 */
public interface Tool {
  /** The program's name with no version: {@code llc} stands for {@code llc-19} too. */
  String name();

  /**
   * Command lines that are worth trying on an input, the likeliest first.
   *
   * @param program the name that one installed build of the tool has on {@code PATH}
   * @return shell text with {@code @@} for the input; empty if the tool cannot read it
   */
  default List<String> commands(String program, Sample input) {
    return List.of();
  }

  /**
   * Command lines that are worth trying on a SPIR-V binary, the likeliest first.
   *
   * @return shell text with {@code @@} for the binary; empty if the tool cannot read it
   */
  default List<String> spirvCommands(String program, SpirvSample input) {
    return List.of();
  }

  /** Where the tool's bugs are reported. */
  default Optional<String> tracker() {
    return Optional.empty();
  }

  /**
   * The {@code RUN:} lines that the tool's own tests would have for a step.
   *
   * @param step a run of the tool, with lit's {@code %s} and {@code %t} for its files
   * @param output the file that the step writes, if it names one
   */
  default List<String> litSteps(String step, Optional<String> output) {
    return List.of(step);
  }

  /** Singles out the pass in which a run of the tool fails, so that it can be reduced alone. */
  default Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
    return Optional.empty();
  }

  /** Reads a failure in a shape of the tool's own. The common shapes are known already. */
  default Optional<Complaint> recognise(String output) {
    return Optional.empty();
  }

  /** Whether the tool reads source as a C compiler does, with {@code -I}. */
  default boolean compilesSource() {
    return false;
  }
}
