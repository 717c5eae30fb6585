package reduce.oracles.judge;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import reduce.oracles.UserError;

/** The user's regex, with the syntax of {@code grep -E} and a time that is linear in the output. */
public final class Regex {
  private final Pattern pattern;

  /**
   * Compiles a regex.
   *
   * @throws UserError if it is not one
   */
  public Regex(String regex) {
    try {
      pattern = Pattern.compile(regex, Pattern.MULTILINE);
    } catch (PatternSyntaxException e) {
      throw UserError.badInput(
          "--oracle is not a regex: %s in `%s`. To match ( [ * + or ? itself, put a \\ before it."
              .formatted(e.getDescription(), regex));
    }
  }

  public boolean isFoundIn(String output) {
    return pattern.matcher(output).find();
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }
}
