package reduce.oracles.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A module as LLVM's pass manager prints it before a pass.
 *
 * @param type the pass's class
 * @param name its name in a pipeline if the tool tells that, or else its class again
 */
record PassDump(String type, String name, String module) {
  /** The flags that make a tool print them. */
  static final List<String> FLAGS =
      List.of("-print-before-all", "-print-module-scope", "-opt-bisect-limit=-1");

  private static final Pattern HEADER =
      Pattern.compile(
          "(?m)^(?:BISECT: running pass \\(\\d+\\) (\\S+) on .*\\n)?(?:; )?\\*\\*\\* IR Dump Before (\\S+) on .*\\n");

  /** Every line of a module is blank, indented, or starts with one of these. */
  private static final Pattern OTHER_OUTPUT =
      Pattern.compile(
          "(?m)^(?![\\s;@%$!}^]|$|(?:source_filename =|target|define|declare|attributes|module asm|uselistorder\\w*) |(?:[-\\w.$]+|\".*\"):(?: +;.*)?$)");

  static List<PassDump> in(String log) {
    List<MatchResult> headers = HEADER.matcher(log).results().toList();
    List<PassDump> dumps = new ArrayList<>();
    for (int at = 0; at < headers.size(); at++) {
      MatchResult header = headers.get(at);
      String rest =
          log.substring(
              header.end(), at + 1 < headers.size() ? headers.get(at + 1).start() : log.length());
      dumps.add(
          new PassDump(
              header.group(2),
              requireNonNullElse(header.group(1), header.group(2)),
              withoutLaterOutput(rest)));
    }
    return dumps;
  }

  /** A message may quote an instruction, which is indented as those of a body are. */
  private static String withoutLaterOutput(String text) {
    Matcher other = OTHER_OUTPUT.matcher(text);
    String module = other.find() ? text.substring(0, other.start()) : text;
    int quoted = module.indexOf("\n  ", Math.max(0, module.lastIndexOf("\n}\n")));
    return quoted < 0 ? module : module.substring(0, quoted + 1);
  }

  /**
   * The elements of a pipeline that may be this pass, with their parameters. A class is matched by
   * the words of a name, the longest name first.
   */
  List<String> spellingsIn(String pipeline) {
    String lower = type.toLowerCase(Locale.ROOT);
    Stream<String> listed =
        Stream.of(pipeline.strip().split("[,()]+"))
            .filter(
                element ->
                    name.equals(type)
                        ? Stream.of(bare(element).split("-")).allMatch(lower::contains)
                        : bare(element).equals(name))
            .sorted(Comparator.comparingInt(element -> -bare(element).length()));
    String guess =
        name.replaceFirst(".*::", "")
            .replaceFirst("Pass$", "")
            .replaceAll("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-")
            .toLowerCase(Locale.ROOT);
    return Stream.concat(listed.filter(not(String::isEmpty)).distinct().limit(3), Stream.of(guess))
        .distinct()
        .toList();
  }

  /** An element of a pipeline without its parameters. */
  static String bare(String element) {
    return element.replaceFirst("<.*", "");
  }
}
