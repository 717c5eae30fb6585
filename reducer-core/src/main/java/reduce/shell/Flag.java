package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A part of a command that could be left out: a {@code NAME=value} prefix, or a flag with the value
 * that follows it.
 *
 * @param stage the index of its stage
 * @param start its index among the stage's prefixes and words, counted together
 * @param words the prefix, or the flag and perhaps its value
 */
record Flag(int stage, int start, List<String> words) {
  /** Flags whose value is a flag for another part of the tool. */
  private static final Pattern FORWARDING = Pattern.compile("-mllvm|-X[a-z][\\w-]*");

  /** A compiler's driver runs further programs unless a flag tells it where to stop. */
  private static final Pattern DRIVER =
      Pattern.compile(
          "(?:.*[/-])?(?:clang|gcc|g|cc|c|icp?x|dpcpp|hipcc|nvcc)(?:\\+\\+)?(?:-[\\d.]+)?");

  private static final Pattern PHASE =
      Pattern.compile("-(?:[cSE]|cc1|fsyntax-only|emit-llvm.*|fintegrated-.*|.*device-only)");

  /** Every flag but those that name the input or a file that a stage writes. */
  static List<Flag> allOf(Command command) {
    List<String> files = new ArrayList<>(List.of(Command.INPUT));
    files.addAll(command.outputs());
    List<Flag> flags = new ArrayList<>();
    for (int index = 0; index < command.stages().size(); index++) {
      Stage stage = command.stages().get(index);
      for (int prefix = 0; prefix < stage.environment().size(); prefix++) {
        flags.add(new Flag(index, prefix, List.of(stage.environment().get(prefix))));
      }
      if (!stage.isShell()) {
        addArguments(stage, index, word -> files.stream().anyMatch(word::endsWith), flags);
      }
    }
    flags.removeIf(
        flag ->
            PHASE.matcher(flag.words.get(0)).matches()
                && command.stages().get(flag.stage).words().stream()
                    .anyMatch(DRIVER.asMatchPredicate()));
    return flags;
  }

  private static void addArguments(
      Stage stage, int index, Predicate<String> isFile, List<Flag> flags) {
    List<String> words = stage.words();
    int at = 1;
    for (String setting : stage.settingsAfterEnv()) {
      flags.add(new Flag(index, stage.environment().size() + at++, List.of(setting)));
    }
    while (at < words.size()) {
      String word = words.get(at);
      String next = at + 1 < words.size() ? words.get(at + 1) : "-";
      boolean namesOutput = word.equals("-o") || stage.outputs().contains(next);
      boolean hasValue =
          FORWARDING.matcher(word).matches() || !(next.startsWith("-") || isFile.test(next));
      int end = Math.min(words.size(), at + (hasValue && word.startsWith("-") ? 2 : 1));
      if (word.startsWith("-") && word.length() > 1 && !namesOutput && !isFile.test(word)) {
        flags.add(new Flag(index, stage.environment().size() + at, words.subList(at, end)));
      }
      at = end;
    }
  }

  /** Whether the flag only feeds the preprocessor, so that a flat source can do without it. */
  boolean isForPreprocessor() {
    return Stream.of("-D", "-U", "-I", "-include", "-isystem").anyMatch(words.get(0)::startsWith);
  }

  /** What comes before the list, if the flag has one: {@code --spirv-ext=}. */
  String listPrefix() {
    return last().matches("(?s)[^<(=]*=.*") ? last().substring(0, last().indexOf('=') + 1) : "";
  }

  ListValue value() {
    return ListValue.of(last().substring(listPrefix().length()));
  }

  /** The parts of its value that could go by themselves: elements at any depth, and parameters. */
  List<ListValue.Element> parts() {
    List<ListValue.Element> all = value().all().toList();
    long passes = all.stream().filter(element -> !element.isAdaptor()).count();
    return all.stream()
        .flatMap(
            element ->
                Stream.concat(
                    Stream.of(element)
                        .filter(any -> element.isAdaptor() ? element.repeats() : passes > 1),
                    element.optionalParameters().stream()))
        .toList();
  }

  private String last() {
    return words.get(words.size() - 1);
  }
}
