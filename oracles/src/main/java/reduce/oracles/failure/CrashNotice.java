package reduce.oracles.failure;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** What LLVM's crash handler and clang's driver print around every crash. */
public final class CrashNotice {
  private static final String START = "Stack dump";

  /** The plea names LLVM's tracker, whichever tool has crashed. */
  private static final Pattern BOILERPLATE =
      Pattern.compile(
          "^PLEASE |^Stack dump|^\\d+\\.\\t(?:Program arguments|<eof> parser|Code generation|Optimizer"
              + "|Per-\\w+ optimization|Running pass .*(?:Pass Manager'|\"verify\"|'Module Verifier'|\"(?:function|cgscc|loop(?:-mssa)?)[<(]))"
              + "|clang frontend command failed|unable to execute command|note: diagnostic msg"
              + "|^(?:\\S+ )?clang version |^(?:Target|Thread model|InstalledDir|Build config): "
              + "|^\\*{20}$|^Preprocessed source\\(s\\)");

  private static final Pattern NUMBERING = Pattern.compile("^\\d+\\.\\t");

  private CrashNotice() {}

  public static boolean isIn(String output) {
    return output.contains(START);
  }

  /** An output without the notice and its frames, but with the pass or the code that it names. */
  public static String removedFrom(String output) {
    if (!isIn(output)) {
      return output;
    }
    return output
        .lines()
        .filter(line -> !BOILERPLATE.matcher(line).find() && !Frames.isFrame(line))
        .map(line -> NUMBERING.matcher(line).replaceFirst("") + "\n")
        .collect(joining());
  }
}
