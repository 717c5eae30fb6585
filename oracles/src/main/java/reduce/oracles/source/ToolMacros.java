package reduce.oracles.source;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;

/**
 * Flattens a source for a compiler that is not clang. Each defines other extensions, so clang is
 * told which of the macros that the source tests are defined in that compiler.
 */
public record ToolMacros(FrontEnd clang, TestRunner runner, TestCase source, Limits limits) {
  /** A branch that one answer opens may test more macros. */
  private static final int MOST_ROUNDS = 4;

  private static final Pattern TESTED = Pattern.compile("(?m)^#(define|undef) (\\w+)");
  private static final Pattern IS_DEFINED = Pattern.compile("error: is_defined (\\w+)");
  private static final String END = "end_of_macros";

  /** The source with its includes and macros expanded, and with line markers. */
  public Optional<byte[]> preprocess() throws InterruptedException {
    FrontEnd told = clang;
    Set<String> asked = new HashSet<>();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      Map<String, Boolean> tested = testedIn(told);
      tested.keySet().removeIf(name -> !asked.add(name));
      List<String> flags = tested.isEmpty() ? List.of() : corrections(tested);
      if (flags.isEmpty()) {
        break;
      }
      told = told.plus(flags);
    }
    return told.preprocess(runner, source);
  }

  /** The macros that clang tests or expands, and whether each is defined when it first does. */
  private Map<String, Boolean> testedIn(FrontEnd told) throws InterruptedException {
    Map<String, Boolean> tested = new TreeMap<>();
    String listing =
        told.plus(List.of("-dU")).preprocess(runner, source).map(ByteText::asText).orElse("");
    TESTED
        .matcher(listing)
        .results()
        .forEach(macro -> tested.putIfAbsent(macro.group(2), macro.group(1).equals("define")));
    return tested;
  }

  private List<String> corrections(Map<String, Boolean> tested) throws InterruptedException {
    Optional<Set<String>> inTool = definedAmong(tested.keySet());
    List<String> flags = new ArrayList<>();
    inTool.ifPresent(
        defined ->
            tested.forEach(
                (name, inClang) -> {
                  if (inClang && !defined.contains(name)) {
                    flags.add("-U" + name);
                  } else if (!inClang && defined.contains(name)) {
                    // A constant of OpenCL's headers is left for the tool to expand.
                    flags.add(
                        "-D" + name + "=" + (name.matches("(?:cl|__opencl_c)_.*") ? 1 : name));
                  }
                }));
    return flags;
  }

  /** No compiler need list its macros, but each prints an {@code #error}. */
  private Optional<Set<String>> definedAmong(Set<String> names) throws InterruptedException {
    Set<String> defined = new HashSet<>();
    List<String> left = List.copyOf(names);
    while (true) {
      String probe =
          left.stream()
              .map("#ifdef %1$s\n#error is_defined %1$s\n#endif\n"::formatted)
              .collect(joining("", "", "#error " + END + "\n"));
      String output = runner.run(source.withInput(ByteText.of(probe)), limits).run().allOutput();
      List<String> found = IS_DEFINED.matcher(output).results().map(m -> m.group(1)).toList();
      boolean isNews = defined.addAll(found);
      if (output.contains("error: " + END)) {
        return Optional.of(defined);
      } else if (!isNews) {
        return Optional.empty();
      }
      // It has stopped at its limit on errors.
      left = left.stream().filter(not(defined::contains)).toList();
    }
  }
}
