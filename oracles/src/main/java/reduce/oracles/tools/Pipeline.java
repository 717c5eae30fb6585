package reduce.oracles.tools;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The passes that opt or clspv-opt is told to run.
 *
 * @param text the value of {@code -passes}; empty if there is none
 */
record Pipeline(String text) {
  private static final Pattern FLAG = Pattern.compile("(?<!\\S)--?(?:p|passes)[= ](\\S+)");

  /** One pass, perhaps with parameters, inside any adaptors. */
  private static final Pattern ONE_PASS =
      Pattern.compile(
          "(?!default<|lto|thinlto)(?:[\\w-]+(?:<[^,]*>)?\\()*([\\w-]+)(?:<[^,]*>)?\\)*");

  static Pipeline in(List<String> arguments) {
    Matcher flag = FLAG.matcher(String.join(" ", arguments));
    return new Pipeline(flag.find() ? flag.group(1) : "");
  }

  Optional<String> onlyPass() {
    Matcher pass = ONE_PASS.matcher(text);
    return pass.matches() ? Optional.of(pass.group(1)) : Optional.empty();
  }

  /** The same without a pass, if it is listed beside others. */
  Optional<String> without(String pass) {
    String element = Pattern.quote(pass) + "(?:<[^>]*>)?";
    return Optional.of(text.replaceAll("," + element + "(?=[,)]|$)|(?<=^|\\()" + element + ",", ""))
        .filter(not(text::equals));
  }
}
