package reduce.workflow.triage;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.file.PathUtils;
import reduce.engine.Cache;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.judge.BugIdentity;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.hidden.Finding;
import reduce.workflow.hidden.HiddenFailures;
import reduce.workflow.hidden.WholeInputWorkaround;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.reproducer.Reproducer;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.reproducer.Screening;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.Hidden;
import reduce.workflow.stored.SurveyFile.Part;

/**
 * Runs the parts of a failing input. If it has several bugs, each failing part gets a file, from
 * which its bug is reduced.
 *
 * @param directory that of the triage
 */
record PartSurvey(Screening whole, Path directory) {
  /** Holds the files of the parts. */
  static final String PARTS = ".parts";

  private static final int LONGEST_NAME = 80;

  Hidden run() throws InterruptedException {
    TestSetup setup = whole.setup();
    try {
      LoadedInput loaded = setup.input().kind().open(setup, whole.trial().command());
      return survey(whole.reproductionIn(loaded));
    } catch (UserError cannotBeEdited) {
      return new Hidden(); // Its reduction says why.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Hidden survey(Reproduction original) throws IOException, InterruptedException {
    List<Finding> findings =
        HiddenFailures.in(original, HiddenFailures.Goal.EVERY_KERNEL, finding -> {});
    Predicate<Finding> succeeds = finding -> finding.trial().run().succeeded();
    List<Finding> failing = findings.stream().filter(succeeds.negate()).toList();
    List<CheckResult> results = original.host().pool().map(failing, this::resultOf);
    Signature first = whole.result().signature().orElseThrow();
    boolean hasSeveral =
        results.stream()
            .flatMap(result -> result.signature().stream())
            .anyMatch(other -> !BugIdentity.SAME_BUILD.isSame(first, other));
    List<Part> parts = new ArrayList<>();
    for (int at = 0; at < failing.size(); at++) {
      parts.add(partOf(failing.get(at), results.get(at), hasSeveral, original));
    }
    boolean hasBug = failing.stream().anyMatch(finding -> finding.trial().showsBug());
    return new Hidden(
        findings.stream().filter(succeeds).map(Finding::entryPoint).toList(),
        parts,
        findings.size() > 1 && hasBug
            ? WholeInputWorkaround.of(original, whole.setup().limits())
            : List.of());
  }

  private CheckResult resultOf(Finding finding) throws InterruptedException {
    return finding.trial().equals(whole.trial())
        ? whole.result()
        : new Reproducer(whole.setup()).screen(finding.trial());
  }

  private Part partOf(Finding finding, CheckResult result, boolean needsFile, Reproduction original)
      throws IOException, InterruptedException {
    CheckStatus status = SurveyRunner.statusOf(result, whole.setup().spec());
    String file = "";
    byte[] bytes = {};
    if (needsFile && status == CheckStatus.FAILS && !finding.trial().equals(whole.trial())) {
      bytes =
          original
              .testCaseOf(finding.text(), original.representation().exact())
              .orElse(finding.trial().testCase())
              .input()
              .bytes();
      file =
          PARTS
              + "/"
              + Cache.digest(ByteText.asText(bytes)).substring(0, 10)
              + "/"
              + nameOf(finding);
      write(directory.resolve(file), bytes);
    }
    return new Part(
        finding.entryPoint(),
        file,
        bytes.length,
        status,
        result.remark(),
        result.signature().orElseThrow(),
        finding.unfinished());
  }

  /** Two inputs may have the same part. */
  private static synchronized void write(Path file, byte[] bytes) throws IOException {
    AtomicFiles.write(file, bytes);
  }

  /** Such as {@code blur.horizontal.cl}, and {@code blur.horizontal-2.cl} for its second bug. */
  private String nameOf(Finding finding) {
    String entryPoint = finding.entryPoint().replaceAll("\\W", "");
    String word =
        entryPoint.isEmpty()
            ? "part"
            : entryPoint.substring(0, Math.min(LONGEST_NAME, entryPoint.length()));
    String name = whole.setup().input().plainName();
    return FileNames.stem(name)
        + "."
        + word
        + (finding.depth() == 0 ? "" : "-" + (finding.depth() + 1))
        + FileNames.suffix(name);
  }

  /** Deletes the files of the parts that none of some runs has. */
  static void keepOnly(List<SurveyFile.InputRun> runs, Path directory) throws IOException {
    Set<Path> kept =
        runs.stream()
            .flatMap(run -> run.hidden().failing().stream())
            .map(part -> FileNames.directoryOf(directory.resolve(part.file())))
            .collect(toSet());
    for (Path part : Triage.contents(directory.resolve(PARTS))) {
      if (!kept.contains(part.toAbsolutePath())) {
        PathUtils.delete(part);
      }
    }
  }
}
