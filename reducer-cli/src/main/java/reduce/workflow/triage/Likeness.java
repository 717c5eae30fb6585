package reduce.workflow.triage;

import java.util.List;
import java.util.regex.Pattern;
import reduce.command.Command;
import reduce.command.Stage;
import reduce.engine.Signature;

/** Tells whether two groups that failed differently at first have been reduced to one bug. */
final class Likeness {
  private static final Pattern QUOTED_OPCODE = Pattern.compile(" \\(Op\\w+\\)$");
  private static final Pattern BRANCH =
      Pattern.compile("(?m)^ +(?:br|switch) |\\b(?:if|for|while|switch) \\(");

  private Likeness() {}

  static boolean isOneBug(Index.Bug one, Index.Bug other) {
    if (one.isPending() || other.isPending()) {
      return false;
    }
    if (one.result().equals(other.result()) && one.command().equals(other.command())) {
      return true;
    }
    // Within one build, a line number tells apart two places that fail in the same words.
    return programs(one).equals(programs(other))
        ? essence(one).matches(essence(other))
        : essence(one).resembles(essence(other));
  }

  /**
   * A result is minimal, so if it still has branches, they are the trigger. The instruction that
   * the validator quotes is then only the first one to suffer.
   */
  private static Signature essence(Index.Bug bug) {
    Signature signature = bug.signature();
    if (!BRANCH.matcher(bug.result()).find()) {
      return signature;
    }
    String detail = QUOTED_OPCODE.matcher(signature.detail()).replaceFirst(" (in control flow)");
    return new Signature(
        signature.tool(), signature.kind(), detail, signature.location(), signature.frames());
  }

  private static List<String> programs(Index.Bug bug) {
    return Command.parse(bug.command()).stages().stream().map(Stage::program).toList();
  }
}
