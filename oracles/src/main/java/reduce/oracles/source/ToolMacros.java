package reduce.oracles.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;

/**
 * Asks a compiler that is not clang for the macros that a source tests. Each compiler defines its
 * own, so clang would otherwise take other branches of the source's conditionals.
 */
public record ToolMacros(TestRunner runner, TestCase source, Limits limits) {
  private static final Pattern CONDITION =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*(?:el)?if(?:n?def)?\\b((?:\\\\\\R|.)*+)");
  private static final Pattern NAME =
      Pattern.compile("\\b(?!defined\\b|__has_|__(?:LINE|FILE|COUNTER)__)[A-Za-z_]\\w*");
  private static final Pattern ANSWER = Pattern.compile("(?m)error: macro (\\w+)=(.*)");
  private static final String END = "end of macros";

  /** No compiler need list its macros, but each prints an error that it is asked to. */
  private static final String QUESTION =
      """
      #ifdef %1$s
      #pragma GCC error "macro %1$s=" VALUE_OF(%1$s)
      #endif
      """;

  /** A clang that has the tool's value, or none, for each macro that some texts test. */
  public FrontEnd givenTo(FrontEnd clang, List<String> texts) throws InterruptedException {
    Set<String> tested =
        texts.stream()
            .flatMap(text -> CONDITION.matcher(text).results())
            .flatMap(condition -> NAME.matcher(condition.group(1)).results())
            .map(MatchResult::group)
            .collect(toCollection(TreeSet::new));
    Optional<Map<String, String>> values = tested.isEmpty() ? Optional.empty() : valuesOf(tested);
    if (values.isEmpty()) {
      return clang;
    }
    List<String> flags = new ArrayList<>();
    for (String name : tested) {
      String value = values.get().get(name);
      // A macro with parameters does not expand, and stays as clang has it.
      if (!name.equals(value)) {
        flags.add("-U" + name);
        flags.addAll(value == null ? List.of() : List.of("-D" + name + "=" + value));
      }
    }
    return clang.plus(flags);
  }

  /** The values of those that are defined; nothing if the tool does not answer. */
  private Optional<Map<String, String>> valuesOf(Set<String> names) throws InterruptedException {
    Map<String, String> values = new HashMap<>();
    // The tool may stop at a limit on errors, and is then asked about the rest.
    for (int known = -1; known < values.size(); ) {
      known = values.size();
      String probe =
          names.stream()
              .filter(not(values::containsKey))
              .map(QUESTION::formatted)
              .collect(
                  joining(
                      "",
                      "#define TEXT_OF(x) #x\n#define VALUE_OF(x) TEXT_OF(x)\n",
                      "#error " + END + "\n"));
      String output = runner.run(source.withInput(ByteText.of(probe)), limits).run().allOutput();
      ANSWER.matcher(output).results().forEach(macro -> values.put(macro.group(1), macro.group(2)));
      if (output.contains("error: " + END)) {
        return Optional.of(values);
      }
    }
    return Optional.empty();
  }
}
