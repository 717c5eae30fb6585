package reduce.oracles.tools;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import reduce.oracles.spi.Workaround;

/** The workarounds that the tools built on LLVM share. */
final class LlvmWorkarounds {
  private static final Pattern EXTENSION = Pattern.compile("\\bSPV_[A-Z]+_\\w+");

  /** The first LLVM that can turn off any pass by its name. */
  private static final int WITH_OPT_DISABLE = 22;

  /** The options that keep a pass from its main work, and the long and short names of that pass. */
  private static final Map<String, String> OFF =
      Map.ofEntries(
          entry("-vectorize-loops=false", "loopvectorize"),
          entry("-vectorize-slp=false", "slpvectorizer"),
          entry("-replexitval=never", "indvars|indvarsimplify"),
          entry("-disable-loop-idiom-all", "loopidiom(?:recognize)?"),
          entry("-disable-lsr", "loopreduce|loopstrengthreduction"),
          entry("-disable-cgp", "codegenprepare"),
          entry("-disable-constant-hoisting", "consthoist|constanthoisting"),
          entry("-disable-mergeicmps", "mergeicmps|mergecontiguousicmps.*"),
          entry("-disable-branch-fold", "controlflowoptimizer"),
          entry("-disable-machine-cse", "machinecommonsubexpressionelimination"),
          entry("-disable-machine-sink", "machinecodesinking"),
          entry("-disable-machine-licm", "earlymachineloopinvariantcodemotion"),
          entry("-disable-peephole", "peepholeoptimizations"),
          entry("-disable-copyprop", "machinecopypropagation"));

  private LlvmWorkarounds() {}

  static List<Workaround> extensionIn(String output) {
    return EXTENSION
        .matcher(output)
        .results()
        .limit(1)
        .map(
            name ->
                Workaround.adding(
                        Workaround.Cost.EXTENSION, List.of("--spirv-ext=+" + name.group()))
                    .demanding("a driver with " + name.group()))
        .toList();
  }

  /**
   * Turns off each of some passes.
   *
   * @param ownFlags those of the tool that do so, which come before LLVM's options
   * @param prefix the words before an option for LLVM
   */
  static List<Workaround> without(
      List<String> passes, int llvm, Map<String, String> ownFlags, List<String> prefix) {
    List<Workaround> workarounds = new ArrayList<>();
    for (String pass : passes) {
      String key = pass.toLowerCase(Locale.ROOT).replaceAll("<.*|[- ]|pass$", "");
      String option =
          OFF.entrySet().stream()
              .filter(off -> key.matches(off.getValue()))
              .map(Map.Entry::getKey)
              .findFirst()
              .orElse(
                  llvm >= WITH_OPT_DISABLE && !pass.contains(" ") ? "-opt-disable=" + pass : "");
      if (ownFlags.containsKey(key)) {
        workarounds.add(Workaround.adding(Workaround.Cost.ONE_PASS, List.of(ownFlags.get(key))));
      } else if (!option.isEmpty()) {
        workarounds.add(
            Workaround.adding(Workaround.Cost.ONE_PASS, Arguments.join(prefix, List.of(option))));
      }
    }
    return workarounds;
  }
}
