package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A part of a command that could be left out: a {@code NAME=value} prefix, a flag with the value
 * that follows it, or a file that is named beside the input.
 *
 * @param invocation the index of its program among all that the command starts
 * @param owner what is said to that program
 * @param places the prefix, or the flag and perhaps its value
 */
record Flag(int invocation, Invocation owner, List<ShellWord> places) {
  /** A compiler's driver runs further programs unless a flag tells it where to stop. */
  private static final Pattern DRIVER =
      Pattern.compile(
          "(?:.*[/-])?(?:clang|gcc|g|cc|c|icp?x|dpcpp|hipcc|nvcc)(?:\\+\\+)?(?:-[\\d.]+)?");

  private static final Pattern PHASE =
      Pattern.compile("-(?:[cSE]|cc1|fsyntax-only|emit-llvm.*|fintegrated-.*|.*device-only)");

  /** Every flag but those that name the input or an output, or that shell text depends on. */
  static List<Flag> allOf(Command command) {
    String text = command.toString();
    List<Invocation> invocations = ShellLexer.invocationsIn(text);
    Variables variables = new Variables(invocations, Map.of());
    List<String> files = new ArrayList<>(List.of(Command.INPUT, "$@", "$*"));
    Target.outputsOf(invocations).forEach(output -> files.add(variables.expand(output)));
    Predicate<String> isFile = word -> files.stream().anyMatch(variables.expand(word)::endsWith);
    Map<Integer, Flag> flags = new TreeMap<>();
    for (int index = 0; index < invocations.size(); index++) {
      Invocation owner = invocations.get(index);
      if (owner.isNested() && owner.isHelper()) {
        continue;
      }
      Stream<List<ShellWord>> settings =
          owner.settings().stream().filter(word -> isOptional(word, owner, text)).map(List::of);
      for (List<ShellWord> places :
          Stream.concat(settings, flagsIn(owner, isFile).stream()).toList()) {
        // Both shells see a $(...) in the double quotes of sh -c.
        flags.putIfAbsent(places.get(0).start(), new Flag(index, owner, places));
      }
    }
    return flags.values().stream().filter(flag -> !flag.stopsDriver()).toList();
  }

  /** Without a variable that the text reads, {@code rm -r $d/*} would mean something else. */
  private static boolean isOptional(ShellWord setting, Invocation owner, String command) {
    String name = setting.text().split("=", 2)[0];
    String others = command.substring(0, setting.start()) + command.substring(setting.end());
    boolean isRead =
        Pattern.compile("(?:\\$\\{?[#!]?|\\(\\([^)]*\\b)" + name + "\\b").matcher(others).find();
    boolean doesMore = setting.text().matches("(?s)IFS=.*|.*(?:@@|`|\\$\\().*");
    return !isRead && !(owner.isNested() && doesMore);
  }

  private static List<List<ShellWord>> flagsIn(Invocation owner, Predicate<String> isFile) {
    List<List<ShellWord>> flags = new ArrayList<>();
    if (owner.isScript()
        && owner.words().get(owner.program()).text().matches("(?s).*\\$\\{?[1-9].*")) {
      return flags; // The script counts its arguments.
    }
    List<String> outputs = Target.outputsOf(List.of(owner));
    List<ShellWord> words = owner.arguments();
    boolean readsInput =
        !owner.isHelper() && words.stream().anyMatch(word -> word.text().equals(Command.INPUT));
    for (int at = 0; at < words.size(); ) {
      String word = words.get(at).text();
      String next = at + 1 < words.size() ? words.get(at + 1).text() : "-";
      boolean namesOutput = word.equals("-o") || outputs.contains(next);
      boolean hasValue =
          Target.FORWARDING.matcher(word).matches() || !(next.startsWith("-") || isFile.test(next));
      int end = Math.min(words.size(), at + (hasValue && word.startsWith("-") ? 2 : 1));
      boolean isOptional =
          word.startsWith("-")
              ? word.length() > 1 && !namesOutput
              : readsInput && word.matches("[^$].*\\.[a-z]\\w*");
      if (isOptional && !isFile.test(word)) {
        flags.add(words.subList(at, end));
      }
      at = end;
    }
    return flags;
  }

  private boolean stopsDriver() {
    return PHASE.matcher(words().get(0)).matches()
        && owner.words().stream().map(ShellWord::text).anyMatch(DRIVER.asMatchPredicate());
  }

  List<String> words() {
    return places.stream().map(ShellWord::text).toList();
  }

  int start() {
    return places.get(0).start();
  }

  boolean isSetting() {
    return owner.settings().contains(places.get(0));
  }

  /** Whether it only adds to the code that is compiled: a macro, a header or a second input. */
  boolean addsCode() {
    return !isSetting() && words().get(0).matches("(?s)(?:-[DUI]|-include|-isystem|[^-]).*");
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
    if (owner.isNested() && last().matches("(?s).*[$`{].*")) {
      return List.of(); // A comma may belong to an expansion.
    }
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
    return places.get(places.size() - 1).text();
  }
}
