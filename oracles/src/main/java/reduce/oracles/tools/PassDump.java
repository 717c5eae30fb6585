package reduce.oracles.tools;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.FailedStage;
import reduce.shell.Command;

/**
 * A module as LLVM's pass manager prints it before a pass.
 *
 * @param type the pass's class
 * @param name its name in a pipeline if the tool tells that, or else its class again
 */
record PassDump(String type, String name, String module) {
  private static final String LISTING = "-opt-bisect-limit=-1";
  private static final Pattern ON_FUNCTION =
      Pattern.compile(
          "(?m)^BISECT: running pass \\((\\d+)\\) .* on (?:loop .* in function )?([\\w.$]+)$");

  /** A dump of the whole module before each pass on each of many functions would take minutes. */
  private static final int MOST_DUMPS = 2_000;

  private static final Pattern HEADER =
      Pattern.compile(
          "(?m)^(?:BISECT: running pass \\(\\d+\\) (\\S+) on .*\\n)?(?:; )?\\*\\*\\* IR Dump Before (\\S+) on .*\\n");

  /** Every line of a module is blank, indented, or starts with one of these. */
  private static final Pattern OTHER_OUTPUT =
      Pattern.compile(
          "(?m)^(?![\\s;@%$!}^]|$|(?:source_filename =|target|define|declare|attributes|module asm|uselistorder\\w*) |(?:[-\\w.$]+|\".*\"):(?: +;.*)?$)");

  /**
   * The modules before the passes that a failing tool runs. Of a long run, those for the functions
   * that come before the last are left out.
   *
   * @param prefix the words before an option for LLVM
   */
  static List<PassDump> of(FailedStage stage, List<String> arguments, List<String> prefix)
      throws InterruptedException {
    List<String> options =
        new ArrayList<>(List.of(LISTING, "-print-before-all", "-print-module-scope"));
    ON_FUNCTION
        .matcher(stage.log(Arguments.join(arguments, prefix, List.of(LISTING))))
        .results()
        .reduce((earlier, later) -> later)
        .filter(last -> Integer.parseInt(last.group(1)) > MOST_DUMPS)
        .ifPresent(last -> options.add("-filter-print-funcs=" + last.group(2)));
    return in(stage.log(Arguments.join(arguments, Arguments.eachAfter(prefix, options))));
  }

  /**
   * The last module that verifies, which is the one before the pass that fails or breaks it.
   *
   * @param opt the program that runs single passes, with its flags
   */
  static Optional<PassDump> lastSound(List<PassDump> dumps, FailedStage stage, List<String> opt)
      throws InterruptedException {
    List<String> verifying =
        Arguments.join(opt, List.of(Command.INPUT, "-o", "out.ll", "--passes=no-op-module"));
    int sound = -1;
    int broken = dumps.size();
    for (int next = broken - 1; broken - sound > 1; next = (sound + broken) / 2) {
      if (stage.outputOf(verifying, dumps.get(next).module()).succeeded()) {
        sound = next;
      } else {
        broken = next;
      }
    }
    return sound < 0 ? Optional.empty() : Optional.of(dumps.get(sound));
  }

  private static List<PassDump> in(String log) {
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
  static String withoutLaterOutput(String text) {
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
