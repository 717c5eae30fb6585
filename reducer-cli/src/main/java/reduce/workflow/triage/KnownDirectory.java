package reduce.workflow.triage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.LoggerFactory;
import reduce.oracles.UserError;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.BugIdentity;
import reduce.workflow.Workflow;
import reduce.workflow.check.Bundles;
import reduce.workflow.files.FileNames;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.SurveyFile;

/** Reads the bugs in the directory that {@code --known} names, and changes nothing there. */
record KnownDirectory(Workflow workflow, Path directory, Listener listener) {
  /**
   * The bugs that are known to a triage.
   *
   * @param outDir the triage's own directory, which may be this one
   * @throws UserError if some might be forgotten: the directory is missing, damaged or unfinished
   */
  List<KnownBug> bugsFor(Path outDir) throws IOException {
    Path known = real(directory);
    Path out = real(outDir);
    if (known.equals(out)) {
      return Index.isIn(directory) ? indexed() : List.of();
    }
    if (out.startsWith(known) || known.startsWith(out)) {
      throw UserError.badInput(
          "one of --known %s and --out-dir %s is inside the other; give the same directory for both, or two that lie apart"
              .formatted(directory, outDir));
    }
    if (!Files.isDirectory(directory)) {
      throw UserError.badInput(
          "--known %s is not a directory; if no bug is known yet, give an empty one"
              .formatted(directory));
    }
    if (Index.isIn(directory)) {
      return indexed();
    }
    if (Files.exists(directory.resolve(SurveyFile.NAME))) {
      throw UserError.badInput(
          "--known %s has no %s, so that triage did not end; give the last one that did"
              .formatted(directory, Index.FILE));
    }
    return looseBundles();
  }

  /** The path with its links followed, as far as it exists. */
  private static Path real(Path path) throws IOException {
    return Files.exists(path)
        ? path.toRealPath()
        : real(FileNames.directoryOf(path)).resolve(FileNames.name(path)).normalize();
  }

  private List<KnownBug> indexed() throws IOException {
    List<KnownBug> bugs = new ArrayList<>();
    for (Index.Bug bug : Index.in(directory).settledBugs()) {
      bugs.add(new KnownBug(bug, bundleOf(bug)));
    }
    return bugs;
  }

  private Optional<Path> bundleOf(Index.Bug bug) throws IOException {
    if (bug.bundle().isEmpty()) {
      return Optional.empty();
    }
    Path bundle = directory.resolve(bug.bundle());
    if (Json.isNewer(bundle.resolve(Report.FILE), Report.VERSION)) {
      throw UserError.badInput(bundle + " is of a newer version; use the reduce that wrote it");
    }
    try {
      if (BugIdentity.SAME_BUILD.isSame(Report.in(bundle).main().signature(), bug.signature())) {
        return Optional.of(bundle);
      }
    } catch (IOException | UserError lost) {
      LoggerFactory.getLogger(KnownDirectory.class).debug("cannot read {}", bundle, lost);
    }
    listener.warning(bundle + " is missing or damaged, so its bug is known by the index alone");
    return Optional.empty();
  }

  private List<KnownBug> looseBundles() throws IOException {
    List<KnownBug> bugs = new ArrayList<>();
    for (Path found : Bundles.in(directory)) {
      Path bundle = Bundles.open(workflow.host(), workflow.kinds(), found);
      Index.Bug bug =
          IndexBuilder.reducedIn(
              bundle, FileNames.name(real(found)).replaceFirst("^\\.+", ""), Report.in(bundle));
      bugs.add(
          new KnownBug(
              bug.shownBy(List.of(), List.of(bug.signature()), originalOf(bundle, bug)),
              Optional.of(bundle)));
    }
    if (bugs.isEmpty() && !PathUtils.isEmptyDirectory(directory)) {
      listener.warning(
          "--known " + directory + " holds no triage and no bundle, so every bug is new");
    }
    return bugs;
  }

  private static List<String> originalOf(Path bundle, Index.Bug bug) throws IOException {
    Optional<Path> original =
        KeptOriginal.in(bundle).map(kept -> bundle.resolve(kept.file())).filter(Files::exists);
    return original.isPresent() && FailureKinds.isVague(bug.signature())
        ? List.of(Fingerprints.sha256(original.get()))
        : List.of();
  }
}
