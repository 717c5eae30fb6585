package reduce.workflow.triage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.InputRun;
import reduce.workflow.stored.SurveyFile.Part;

/** Sets the entry points of each input against the bugs of an index. */
final class EntryPointTable {
  private final Map<InputRun, Integer> bugNumbers = new HashMap<>();

  /** Takes the runs that show each bug, in the index's order. */
  EntryPointTable(List<List<InputRun>> byBug) {
    for (int at = 0; at < byBug.size(); at++) {
      for (InputRun run : byBug.get(at)) {
        bugNumbers.put(run, at + 1);
      }
    }
  }

  /** The inputs of which there is more to say than their first failure. */
  List<Index.Input> of(List<InputRun> runs) {
    return runs.stream().filter(EntryPointTable::isWorthListing).map(this::of).toList();
  }

  /** An error in code that all entry points share says nothing of any. */
  private static boolean isWorthListing(InputRun run) {
    SurveyFile.Hidden hidden = run.hidden();
    return !hidden.passing().isEmpty()
        || (hidden.failing().size() > 1
            && hidden.failing().stream().anyMatch(part -> part.kind() == CheckStatus.FAILS));
  }

  private Index.Input of(InputRun run) {
    Map<String, List<Part>> byEntryPoint =
        run.hidden().failing().stream()
            .collect(groupingBy(Part::entryPoint, LinkedHashMap::new, toList()));
    return new Index.Input(
        run.name(),
        run.hidden().workaround(),
        byEntryPoint.values().stream().map(parts -> rowOf(run, parts)).toList(),
        run.hidden().passing());
  }

  private Index.FailingEntryPoint rowOf(InputRun run, List<Part> parts) {
    Part last = parts.get(parts.size() - 1);
    Stream<String> others =
        parts.stream().filter(part -> part.kind() != CheckStatus.FAILS).map(Part::remark);
    Stream<String> unfinished =
        Stream.of("More may be hidden: " + last.unfinished())
            .filter(any -> !last.unfinished().isEmpty());
    return new Index.FailingEntryPoint(
        last.entryPoint(),
        parts.stream()
            .flatMap(part -> Stream.ofNullable(bugNumbers.get(run.of(part))))
            .distinct()
            .toList(),
        Stream.concat(others, unfinished).collect(joining("; ")));
  }
}
