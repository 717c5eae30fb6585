package reduce.workflow.stored;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What further runs have shown of a failure. Each claim stands for a run that was made.
 *
 * @param variations small changes to the results or their commands, those that pass first
 * @param workarounds changes to the whole command with which the original passes
 */
public record Explanation(
    List<Variation> variations, List<OtherBuild> otherBuilds, List<Workaround> workarounds) {
  /** An explanation that claims nothing, as an older report has. */
  public Explanation() {
    this(List.of(), List.of(), List.of());
  }

  /** Some code in the place of other code. One of the two may be empty. */
  public record Change(String from, String to) {
    /** The change in words, as in "with i8 in place of i2". */
    public String describe(UnaryOperator<String> quote) {
      if (to.isEmpty()) {
        return "without " + quote.apply(from);
      }
      // A change of order has a description, and no code to quote.
      return "with "
          + (to.startsWith("the ") ? to : quote.apply(to))
          + (from.isEmpty() ? "" : " in place of " + quote.apply(from));
    }

    public Change map(UnaryOperator<String> text) {
      return new Change(text.apply(from), text.apply(to));
    }
  }

  /**
   * A change after which a result passes, or else fails as before.
   *
   * @param file the result
   * @param diff what {@code patch} takes to change that file; empty if the change is to its command
   */
  public record Variation(String file, Change change, boolean passes, String diff) {
    public String describe(UnaryOperator<String> quote) {
      return (passes ? "passes " : "still fails ") + change.describe(quote);
    }
  }

  /**
   * A change to the whole command.
   *
   * @param demand what its output needs that the user's own would not; or empty
   */
  public record Workaround(String from, String to, @Json.Added String demand) {
    public static Workaround of(reduce.oracles.spi.Workaround change) {
      return new Workaround(change.from(), String.join(" ", change.to()), change.demand());
    }

    public String describe(UnaryOperator<String> quote) {
      return new Change(from, to).describe(quote)
          + (demand.isEmpty() ? "" : ", which needs " + demand);
    }

    public Workaround map(UnaryOperator<String> text) {
      return new Workaround(text.apply(from), text.apply(to), demand);
    }
  }

  /** What another build of the tool at fault does with the first result, and with the original. */
  public record OtherBuild(String program, String version, Reaction result, Reaction original) {}

  /**
   * How a run under another build ends.
   *
   * @param failure what it is, if it is another; or the flags with which the build passes
   */
  public record Reaction(Kind kind, String failure) {
    /** The ways in which it can end. */
    public enum Kind {
      PASSES,
      PASSES_AS_GIVEN,
      SAME,
      ALIKE,
      OTHERWISE,
      UNKNOWN
    }

    public static Reaction of(Kind kind) {
      return new Reaction(kind, "");
    }

    public boolean passes() {
      return kind == Kind.PASSES;
    }

    public String describe(UnaryOperator<String> quote) {
      return switch (kind) {
        case PASSES -> "passes";
        case PASSES_AS_GIVEN ->
            "passes with " + (failure.isEmpty() ? "more flags" : quote.apply(failure));
        case SAME -> "same failure";
        case ALIKE -> "seems to fail in the same way";
        case OTHERWISE ->
            "fails in another way" + (failure.isEmpty() ? "" : ": " + quote.apply(failure));
        case UNKNOWN -> "no answer in time";
      };
    }
  }

  public List<Variation> variationsOf(String file) {
    return variations.stream().filter(variation -> variation.file().equals(file)).toList();
  }

  /** The same claims, with all that they quote rewritten. */
  public Explanation map(UnaryOperator<String> text) {
    return new Explanation(
        variations.stream()
            .map(
                old ->
                    new Variation(old.file, old.change.map(text), old.passes, text.apply(old.diff)))
            .toList(),
        otherBuilds.stream()
            .map(
                old ->
                    new OtherBuild(
                        text.apply(old.program),
                        text.apply(old.version),
                        new Reaction(old.result.kind, text.apply(old.result.failure)),
                        old.original))
            .toList(),
        workarounds.stream().map(change -> change.map(text)).toList());
  }
}
