package reduce.oracles.tools;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Changes to a failing command that may get its input past the failure, and still build the same
 * program.
 *
 * @param failed the run of the command
 */
public record WorkaroundCandidates(Trial failed, Toolbox toolbox) {
  private static final Pattern EXTENSION = Pattern.compile("\\bSPV_[A-Z]+_\\w+");
  private static final Pattern LEVEL = Pattern.compile("(--?O|.*default<O)([0-3sz]|fast)(>.*)?");

  /** Without one of these, something else is built or less is checked. */
  private static final Pattern ESSENTIAL =
      Pattern.compile(
          "(?s)(?:-mllvm |-Xclang )?--?(?:O.*|target.*|m?triple|m?arch|mcpu|filetype|cl-std|std|x|r|passes=default<.*"
              + "|verify.*|validate.*|Werror.*)(?:[= ].*)?");

  /** The first LLVM that can turn off any pass by its name. */
  private static final int WITH_OPT_DISABLE = 22;

  /** The options that keep a pass, under its long or its short name, from its main work. */
  private static final Map<String, String> OFF_IN_LLVM =
      Map.of(
          "loopvectorize", "-vectorize-loops=false",
          "slpvectorizer", "-vectorize-slp=false",
          "indvars", "-replexitval=never",
          "indvarsimplify", "-replexitval=never",
          "loopidiom", "-disable-loop-idiom-all",
          "loopidiomrecognize", "-disable-loop-idiom-all");

  private static final Map<String, String> OFF_IN_CLANG =
      Map.of(
          "loopvectorize", "-fno-vectorize",
          "slpvectorizer", "-fno-slp-vectorize",
          "loopunroll", "-fno-unroll-loops",
          "loopunrollfull", "-fno-unroll-loops",
          "loopfullunroll", "-fno-unroll-loops",
          "inline", "-fno-inline",
          "inliner", "-fno-inline");

  /** A command with some words in the place of others. One of the two may be empty. */
  public record Remedy(String from, String to, Command command) {}

  /** Turns on what the error names. */
  public Stream<Remedy> extensions() {
    int index = failed.run().stage();
    return toolOf(index) instanceof LlvmSpirv || toolOf(index) instanceof Llc
        ? EXTENSION
            .matcher(failed.run().output())
            .results()
            .limit(1)
            .map(name -> adding(index, List.of("--spirv-ext=+" + name.group())))
        : Stream.empty();
  }

  /** Leaves an intrinsic that the translator does not know to whatever reads the module. */
  public Stream<Remedy> unknownIntrinsics() {
    int index = failed.run().stage();
    return toolOf(index) instanceof LlvmSpirv
            && failed.run().output().contains("Unexpected llvm intrinsic")
        ? Stream.of(adding(index, List.of("--spirv-allow-unknown-intrinsics")))
        : Stream.empty();
  }

  /** Turns off a pass of LLVM's optimiser. */
  public Stream<Remedy> withoutPass(String pass) {
    String key = pass.toLowerCase(Locale.ROOT).replaceAll("<.*|-|pass$", "");
    return reached()
        .filter(index -> toolOf(index) instanceof Clang || toolOf(index) instanceof Opt)
        .flatMap(index -> switchFor(pass, key, index).map(words -> adding(index, words)).stream());
  }

  private Optional<List<String>> switchFor(String pass, String key, int index) {
    boolean isClang = toolOf(index) instanceof Clang;
    if (isClang && OFF_IN_CLANG.containsKey(key)) {
      return Optional.of(List.of(OFF_IN_CLANG.get(key)));
    }
    return Optional.ofNullable(OFF_IN_LLVM.get(key))
        .or(
            () ->
                Optional.of("-opt-disable=" + pass)
                    .filter(
                        option ->
                            toolbox.builds().llvmOf(stage(index).program()) >= WITH_OPT_DISABLE))
        .map(option -> isClang ? List.of("-mllvm", option) : List.of(option));
  }

  /** Whether a command without one of its flags still does the user's job. */
  public boolean mayDo(String without, Command changed) {
    return !ESSENTIAL.matcher(without).matches()
        && IntStream.range(0, changed.stages().size())
            .noneMatch(
                index ->
                    toolOf(index) instanceof SpirvVal
                        && !changed.stages().get(index).equals(stage(index)));
  }

  /** Optimises less, by as little as may do. */
  public Stream<Remedy> lowerLevels() {
    return reached().flatMap(this::lowerLevels);
  }

  private Stream<Remedy> lowerLevels(int index) {
    Tool tool = toolOf(index);
    List<String> words = stage(index).words();
    Optional<Matcher> level =
        words.stream()
            .skip(1)
            .map(LEVEL::matcher)
            .filter(Matcher::matches)
            .reduce((earlier, later) -> later);
    if (tool instanceof SpirvOpt) {
      return words.contains("-O") ? Stream.of(replacing(index, "-O", "-Os")) : Stream.empty();
    }
    if (level.isEmpty()) {
      boolean optimisesUnasked =
          tool instanceof Clang || tool instanceof Clspv || tool instanceof Llc;
      return optimisesUnasked ? Stream.of(adding(index, List.of("-O0"))) : Stream.empty();
    }
    Matcher now = level.get();
    return Stream.of("1", "0")
        .filter(lower -> lower.compareTo(now.group(2)) < 0)
        .map(
            lower ->
                replacing(
                    index, now.group(), now.group(1) + lower + Objects.toString(now.group(3), "")));
  }

  /** The stages that ran, from the one that failed back. */
  private Stream<Integer> reached() {
    return Stream.iterate(failed.run().stage(), index -> index >= 0, index -> index - 1)
        .filter(index -> !stage(index).isShell());
  }

  private Remedy adding(int index, List<String> words) {
    return new Remedy(
        "", String.join(" ", words), failed.command().with(index, stage(index).plus(words)));
  }

  private Remedy replacing(int index, String from, String to) {
    List<String> words =
        stage(index).words().stream().map(word -> word.equals(from) ? to : word).toList();
    return new Remedy(from, to, failed.command().with(index, stage(index).withWords(words)));
  }

  private Stage stage(int index) {
    return failed.command().stages().get(index);
  }

  private Tool toolOf(int index) {
    return toolbox.toolOf(stage(index).program());
  }
}
