package reduce.oracles.spi;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the last writing step of a regression test leaves to be checked.
 *
 * @param file the one that it writes; or empty
 * @param rerun the step as a shell command, without the flags that choose its output
 * @param function one that the output must have
 */
public record LitOutput(
    String file, List<String> arguments, String rerun, Optional<Function> function) {
  /** A function that the test defines. */
  public record Function(String name, boolean isKernel) {}

  /** Directives that run some steps, and then look for a pattern. */
  public static List<String> check(String pattern, String... steps) {
    return Stream.concat(
            Stream.of(steps).map(step -> "RUN: " + step), Stream.of("CHECK: " + pattern))
        .toList();
  }

  /** Directives that run the step again with a flag for text, and look for a pattern in that. */
  public List<String> checkAsText(String flag, String pattern) {
    return check(pattern, rerun + " " + flag + " -o - | FileCheck %s");
  }

  /** The pattern for the function's definition in IR. */
  public Optional<String> definition() {
    return function.map(defined -> "define {{.*}}@" + defined.name() + "(");
  }
}
