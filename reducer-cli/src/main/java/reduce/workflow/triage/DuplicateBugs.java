package reduce.workflow.triage;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.failure.Diagnosis;
import reduce.oracles.judge.Symptom;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.SurveyFile;

/** Tells whether two failures are one bug. */
final class DuplicateBugs {
  private static final Pattern QUOTED_OPCODE = Pattern.compile(" \\(Op\\w+\\)$");
  private static final Pattern BRANCH =
      Pattern.compile("(?m)^ +(?:br|switch) |\\b(?:if|for|while|switch) \\(");

  private DuplicateBugs() {}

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

  /** Whether a group that looked new has been reduced to a known bug. */
  static boolean isKnownAs(Index.Bug known, Index.Bug bug) {
    if (bug.isPending()) {
      return false;
    }
    if (known.result().equals(bug.result())) {
      return Diagnosis.continues(essence(known), essence(bug));
    }
    return !isVague(bug.signature())
        && latest(known.signatures(), List.of(known.signature())).stream()
            .anyMatch(signature -> essence(signature, known.result()).matches(essence(bug)));
  }

  /** Whether any number of bugs could have a signature, as with a hang or a script's yes. */
  static boolean isVague(Signature signature) {
    return signature.kind().equals(Symptom.SCRIPT) || Diagnosis.isWeak(signature);
  }

  /** The same, once the offsets among its frames have moved. */
  static boolean isVagueAcrossBuilds(Signature signature) {
    return Diagnosis.culprit(signature).isEmpty()
        && isVague(
            new Signature(
                signature.tool(),
                signature.kind(),
                signature.detail(),
                signature.location(),
                List.of()));
  }

  /** The hashes of the files whose failures are vague. */
  static List<String> vagueAmong(List<SurveyFile.InputRun> sightings) {
    return sightings.stream()
        .filter(sighting -> isVague(sighting.signature()))
        .map(SurveyFile.InputRun::sha256)
        .toList();
  }

  /** A bug's signatures now, and those of the earlier ones that none of these replaces. */
  static List<Signature> latest(List<Signature> now, List<Signature> earlier) {
    return Stream.concat(
            now.stream(),
            earlier.stream()
                .filter(then -> now.stream().noneMatch(each -> Diagnosis.continues(then, each))))
        .toList();
  }

  private static Signature essence(Index.Bug bug) {
    return essence(bug.signature(), bug.result());
  }

  /**
   * A result is minimal, so if it still has branches, they are the trigger. The instruction that
   * the validator quotes is then only the first one to suffer.
   */
  private static Signature essence(Signature signature, String result) {
    if (!BRANCH.matcher(result).find()) {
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
