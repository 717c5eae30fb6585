package reduce.oracles.tools;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The flags in the first {@code RUN:} line of a test that starts a tool. */
final class RunLine {
  private RunLine() {}

  /** The file may be a stranger's, so only flags of known and harmless kinds are taken from it. */
  static List<String> flagsOf(String tool, Pattern harmless, String code) {
    return Pattern.compile("(?m)^\\s*; *RUN:(?:.*?[ /])?" + tool + " ([^|&\\n]*)")
        .matcher(code)
        .results()
        .limit(1)
        .flatMap(
            line -> Stream.of(line.group(1).replaceAll("(-mtriple|-mcpu) +", "$1=").split(" +")))
        .map(word -> word.replaceAll("['\"]", ""))
        .filter(harmless.asMatchPredicate())
        .toList();
  }
}
