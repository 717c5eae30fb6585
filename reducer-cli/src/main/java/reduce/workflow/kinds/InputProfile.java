package reduce.workflow.kinds;

import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import reduce.oracles.spi.Sample;

/**
 * What the tools are told of an input that came with no command.
 *
 * @param adapt puts before a tool's command what it takes to make that tool's input
 */
public record InputProfile(Sample sample, UnaryOperator<String> adapt) {
  public static InputProfile of(Sample.Format format, String code) {
    return new InputProfile(new Sample(format, "", OptionalInt.empty(), code), line -> line);
  }
}
