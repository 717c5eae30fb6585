package reduce.oracles.tools;

import java.util.List;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** A tool that comes with reduce, and knows how well an input suits it. */
public interface BuiltIn extends Tool {
  /** The tracker of LLVM, which many of them share. */
  String LLVM_TRACKER = "https://github.com/llvm/llvm-project/issues";

  /** How likely it is that an input which came with no command was meant for a tool. */
  enum Fit {
    /** The report or the comments speak of the tool. */
    NAMED,
    /** The input names the tool's target. */
    MEANT,
    /** The tool should take it. */
    POSSIBLE,
    /** A failure may well be the input's fault, so it is offered and not taken unasked. */
    DOUBTFUL,
    /** It fails on much that is sound, so it is tried only if it is named, or for a regex. */
    ON_REQUEST
  }

  /** How well an input suits it, of those for which it has commands. */
  default Fit fit(Sample input) {
    return Fit.MEANT;
  }

  /** The flags without which a source or a module is the user's mistake. */
  default List<String> flagsNeededBy(String source) {
    return List.of();
  }

  /** Whether a module has marks that only this tool's own passes leave. */
  default boolean isAuthorOf(String code) {
    return false;
  }

  /** Whether a flag turns on something that an input may use, so that a test has to keep it. */
  default boolean enables(String flag) {
    return false;
  }

  /** How well an input suits any tool. A user's own plug-in is there for a reason. */
  static Fit fitOf(Tool tool, Sample input) {
    return tool instanceof BuiltIn builtIn ? builtIn.fit(input) : Fit.MEANT;
  }
}
