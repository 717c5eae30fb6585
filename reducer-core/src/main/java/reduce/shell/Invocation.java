package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One program that a command starts, with what is said to it.
 *
 * @param program the index of the word that follows any keywords, settings and launchers
 * @param isScript whether that word is itself shell text, as after {@code sh -c}
 * @param written the targets of its redirections of output
 * @param read those of input
 * @param isNested whether a shell starts it
 */
record Invocation(
    List<ShellWord> words,
    int program,
    boolean isScript,
    List<ShellWord> written,
    List<ShellWord> read,
    boolean isNested) {
  private static final Pattern SHELL = oneOf("(?:ba|da|a|k|z)?sh");
  private static final Pattern LAUNCHER =
      oneOf(
          """
          ! \\{ if then else elif do while until builtin command eval exec export declare local \
          readonly busybox ccache chrt env ionice nice nohup not prlimit setarch setsid stdbuf \
          taskset time timeout xargs (?:ba|da|a|k|z)?sh python[\\d.]* perl""");
  private static final Pattern LAUNCHER_OPTION = Pattern.compile("(?s)-.*|\\d[\\d.,a-fxmsh-]*");
  private static final Pattern TAKES_VALUE =
      Pattern.compile("-[CIfsu]|-\\w*o|--(?:chdir|signal|unset)|(?:.*/)?setarch");

  /** The shell's own commands and the system's utilities, which glue tools together. */
  private static final Pattern HELPER =
      oneOf(
          """
          \\. : \\[\\[? alias case cd echo exit for getopts hash kill let popd printf pushd pwd read \
          return set shift shopt source test trap type ulimit umask unset wait \
          ar [gmn]?awk base64 basename bc (?:bz|xz|z)?cat chmod chown cmp comm cp cut date dd df \
          diff dirname du expr file FileCheck(?:-\\d+)? find flock fold git (?:[efz]|rip)?grep rg \
          g(?:un)?zip head hexdump id install jq ln ls mkdir mkfifo mktemp mv nl nproc od paste \
          patch p(?:grep|kill|s) killall readlink realpath rev rm rmdir rsync sed seq \\w+sum sleep \
          sort split stat strings tac tail tar tee touch tr truncate uname uniq unlink (?:un)?zip \
          wc which xxd xz .*-config(?:-\\d+)?""");

  private static Pattern oneOf(String names) {
    return Pattern.compile("(?:\\S*/)?(?:" + names.replace(' ', '|') + ")");
  }

  static Invocation of(
      List<ShellWord> words, List<ShellWord> written, List<ShellWord> read, boolean isNested) {
    int at = 0;
    String launcher = "";
    String previous = "";
    boolean isScript = false;
    for (; at < words.size(); at++) {
      String word = words.get(at).text();
      isScript |= SHELL.matcher(launcher).matches() && previous.matches("-[a-z]*c[a-z]*");
      isScript |= launcher.equals("eval") && word.contains(" ");
      boolean takesValue =
          TAKES_VALUE.matcher(previous).matches()
              && (previous.endsWith("o") || !launcher.matches(".*(?:sh|python[\\d.]*|perl)"));
      if (isScript && !takesValue && !word.startsWith("-")) {
        break;
      } else if (LAUNCHER.matcher(word).matches()) {
        launcher = word;
      } else if (!isSetting(words.get(at))
          && (launcher.isEmpty() || !(takesValue || LAUNCHER_OPTION.matcher(word).matches()))) {
        break;
      }
      previous = word;
    }
    return new Invocation(
        List.copyOf(words),
        at,
        isScript && at < words.size(),
        List.copyOf(written),
        List.copyOf(read),
        isNested);
  }

  /** The values of the flags that match a regex, whether they follow a blank or {@code =}. */
  static List<ShellWord> valuesOf(String flags, List<ShellWord> words) {
    List<ShellWord> values = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      if (at > 0 && words.get(at - 1).text().matches(flags)) {
        values.add(words.get(at));
      } else if (words.get(at).text().matches("(?:" + flags + ")=.+")) {
        values.add(words.get(at).value());
      }
    }
    return values;
  }

  private static boolean isSetting(ShellWord word) {
    return CommandParser.SETTING.matcher(word.text()).matches();
  }

  /** The program without its directory; empty if there is none, or it is a script. */
  String name() {
    return program == words.size() || isScript ? "" : Mention.of(words.get(program).text()).name();
  }

  boolean isHelper() {
    return HELPER.matcher(name()).matches();
  }

  /** The words before the program. */
  List<ShellWord> prefix() {
    return words.subList(0, program);
  }

  List<ShellWord> settings() {
    return prefix().stream().filter(Invocation::isSetting).toList();
  }

  List<ShellWord> arguments() {
    return words.subList(Math.min(program + 1, words.size()), words.size());
  }

  /** The arguments that are not flags. */
  List<ShellWord> operands() {
    return arguments().stream().filter(word -> !word.text().startsWith("-")).toList();
  }

  /** Every word that may be a path, and the value of each that has one. */
  Stream<ShellWord> paths() {
    return Stream.of(words, written, read)
        .flatMap(List::stream)
        .filter(word -> !(isScript && word.equals(words.get(program))))
        .flatMap(
            word -> word.text().contains("=") ? Stream.of(word, word.value()) : Stream.of(word))
        .filter(word -> !word.letters().isEmpty());
  }
}
