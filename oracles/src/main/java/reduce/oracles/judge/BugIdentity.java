package reduce.oracles.judge;

import java.util.List;
import java.util.regex.Pattern;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;

/**
 * The one definition of "the same bug": the same words, from the same place, and reached from the
 * same callers where both stacks are known. The constants say what may have moved in between.
 */
public enum BugIdentity {
  /** Nothing has moved. Two wrong results look alike, and so are never known to be the same. */
  SAME_BUILD,
  /** Line numbers and offsets have moved, and other functions are inlined. */
  OTHER_BUILD,
  /** The same code runs in another program, which spells the name of the pass in its own way. */
  OTHER_PROGRAM;

  private static final Pattern QUOTED_OPCODE = Pattern.compile(" \\(Op\\w+\\)$");
  private static final Pattern BRANCH =
      Pattern.compile("(?m)^ +(?:br|switch) |\\b(?:if|for|while|switch) \\(");

  public boolean isSame(Signature one, Signature other) {
    return switch (this) {
      case SAME_BUILD ->
          !FailureKinds.isWrongResult(one)
              && (one.matches(other) || differInKnownFramesOnly(one, other));
      case OTHER_BUILD -> one.resembles(other) && !haveOtherCallers(one, other);
      case OTHER_PROGRAM ->
          OTHER_BUILD.isSame(withFrames(one, functions(one)), withFrames(other, functions(other)))
              && (one.location().isEmpty()
                  || other.location().isEmpty()
                  || one.location().equals(other.location()));
    };
  }

  /** A line of the tool's code identifies a failure even if gdb has not been run on it. */
  private static boolean differInKnownFramesOnly(Signature one, Signature other) {
    return !one.location().isEmpty()
        && withFrames(one, other.frames()).matches(other)
        && (one.frames().containsAll(other.frames()) || other.frames().containsAll(one.frames()));
  }

  private static boolean haveOtherCallers(Signature one, Signature other) {
    List<String> mine = one.frames();
    List<String> theirs = other.frames();
    return !one.location().isEmpty()
        && mine.size() > 1
        && theirs.size() > 1
        && mine.get(0).equals(theirs.get(0))
        && !(mine.get(1) + theirs.get(1)).contains("+0x")
        && !theirs.contains(mine.get(1))
        && !mine.contains(theirs.get(1));
  }

  /** The frames that are qualified names, and so neither offsets nor the name of a pass. */
  static List<String> functions(Signature signature) {
    return signature.frames().stream().filter(frame -> frame.contains("::")).toList();
  }

  private static Signature withFrames(Signature of, List<String> frames) {
    return new Signature(of.tool(), of.kind(), of.detail(), of.location(), frames);
  }

  /**
   * A signature in the light of its reduced test case. If that still has branches, they are the
   * trigger, and the instruction that the validator quotes is only the first one to suffer.
   */
  public static Signature givenResult(Signature of, String result) {
    String detail =
        BRANCH.matcher(result).find()
            ? QUOTED_OPCODE.matcher(of.detail()).replaceFirst(" (in control flow)")
            : of.detail();
    return new Signature(of.tool(), of.kind(), detail, of.location(), of.frames());
  }
}
