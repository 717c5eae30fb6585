package reduce.workflow.kinds;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.BuiltIn;
import reduce.workflow.files.FileNames;

/**
 * The commands that plug-ins suggest for one input.
 *
 * @param commands gives a tool's command lines for each of its builds, the likeliest build first
 * @param fit tells how well the input suits a tool
 * @param code the input's text, where that may call for flags; or empty
 */
public record CommandSuggestions(
    Function<Tool, List<List<String>>> commands, Function<Tool, BuiltIn.Fit> fit, String code) {
  /** Offers that take no flag from the code. */
  public CommandSuggestions(
      Function<Tool, List<List<String>>> commands, Function<Tool, BuiltIn.Fit> fit) {
    this(commands, fit, "");
  }

  /** The same offers, with the flags that some code calls for. */
  public CommandSuggestions forCode(String text) {
    return new CommandSuggestions(commands, fit, text);
  }

  /**
   * The offers of the builds that are new enough for a sample: its own LLVM first, or the newest.
   */
  public static CommandSuggestions of(Sample sample, Builds builds) {
    int own = sample.llvm().orElse(0);
    Comparator<Path> likeliestFirst =
        Comparator.comparing(
                (Path build) -> builds.llvmOf(build).orElse(own) == sample.llvm().orElse(-1))
            .thenComparingInt(build -> builds.llvmOf(build).orElse(own))
            .reversed();
    return new CommandSuggestions(
        tool ->
            builds.of(tool.name()).stream()
                .map(build -> Map.entry(build, tool.commands(FileNames.name(build), sample)))
                .filter(offer -> !offer.getValue().isEmpty())
                .filter(
                    offer ->
                        sample.format() != Sample.Format.BITCODE
                            || builds.llvmOf(offer.getKey()).orElse(own) >= own)
                .sorted(Map.Entry.comparingByKey(likeliestFirst))
                .map(Map.Entry::getValue)
                .toList(),
        tool -> BuiltIn.fitOf(tool, sample));
  }
}
