package reduce.workflow.kinds;

import java.util.List;

/**
 * A place in what the user gave, from which some of a result comes. It is private to the user.
 *
 * @param steps the place itself, and then the calls or the macro that lead on from it
 * @param code a word or two for what is there; or empty
 */
public record Origin(List<String> steps, String code) {
  public String describe() {
    return String.join(", ", steps) + (code.isEmpty() ? "" : " (" + code + ")");
  }
}
