package reduce.workflow.triage;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import reduce.engine.Cache;
import reduce.oracles.judge.BugIdentity;
import reduce.workflow.files.FileNames;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile.InputRun;

/**
 * Inputs that fail alike.
 *
 * @param bundle the name of its bundle's directory
 * @param members the first is the one to reduce
 */
record Group(String bundle, List<InputRun> members) {
  /** The smallest of the earliest round leads its group, so later arrivals undo no work. */
  static final Comparator<InputRun> LEADERS_FIRST =
      Comparator.comparingInt(InputRun::round)
          .thenComparingLong(InputRun::bytes)
          .thenComparing(InputRun::name);

  static List<Group> of(List<InputRun> inputRuns, String setup) {
    List<Group> groups = new ArrayList<>();
    for (InputRun inputRun :
        inputRuns.stream()
            .filter(s -> s.kind() == CheckStatus.FAILS)
            .sorted(LEADERS_FIRST)
            .toList()) {
      groups.stream()
          .filter(
              group ->
                  BugIdentity.SAME_BUILD.isSame(group.leader().signature(), inputRun.signature()))
          .findFirst()
          .ifPresentOrElse(
              group -> group.members.add(inputRun),
              () ->
                  groups.add(
                      new Group(bundleFor(inputRun, setup), new ArrayList<>(List.of(inputRun)))));
    }
    return groups;
  }

  InputRun leader() {
    return members.get(0);
  }

  private static String bundleFor(InputRun leader, String setup) {
    String words = leader.slug().isEmpty() ? FileNames.slug(leader.signature()) : leader.slug();
    return words
        + "-"
        + Cache.digest(setup + leader.sha256() + leader.entry() + leader.part()).substring(0, 6)
        + ".repro";
  }
}
