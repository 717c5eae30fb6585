package reduce.workflow.triage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.slf4j.LoggerFactory;
import reduce.oracles.UserError;
import reduce.workflow.Workflow;
import reduce.workflow.check.Bundles;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.Sha256;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.request.Listener;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.KeptOriginal;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.SurveyFile;
import reduce.workflow.stored.SurveyFile.InputRun;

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
          "one of --known "
              + directory
              + " and --out-dir "
              + outDir
              + " is inside the other; give the same directory for both, or two that lie apart");
    }
    if (!Files.isDirectory(directory)) {
      throw UserError.badInput(
          "--known "
              + directory
              + " is not a directory; if no bug is known yet, give an empty one");
    }
    if (Index.isIn(directory)) {
      return indexed();
    }
    if (Files.exists(directory.resolve(SurveyFile.NAME))) {
      throw UserError.badInput(
          "--known "
              + directory
              + " has no "
              + Index.FILE
              + ", so that triage did not end; give the last one that did");
    }
    return shelved();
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
      bugs.add(new KnownBug(bug.signatures().isEmpty() ? withItsRuns(bug) : bug, bundleOf(bug)));
    }
    return bugs;
  }

  /** An earlier release kept what the inputs showed in the survey alone. */
  private Index.Bug withItsRuns(Index.Bug bug) throws IOException {
    Set<String> inputs = Set.copyOf(bug.inputs());
    List<InputRun> runs =
        SurveyFile.in(directory).map(SurveyFile::sightings).orElse(List.of()).stream()
            .filter(run -> run.kind() == CheckStatus.FAILS && inputs.contains(run.name()))
            .toList();
    Privacy privacy = Privacy.of(workflow.host(), List.of());
    return bug.shownBy(
        bug.inputs(),
        Stream.concat(
                runs.stream().map(run -> privacy.scrub(run.signature())),
                Stream.of(bug.signature()))
            .toList(),
        DuplicateBugs.vagueAmong(runs));
  }

  private Optional<Path> bundleOf(Index.Bug bug) {
    if (bug.bundle().isEmpty()) {
      return Optional.empty();
    }
    Path bundle = directory.resolve(bug.bundle());
    try {
      if (Report.in(bundle).main().signature().equals(bug.signature())) {
        return Optional.of(bundle);
      }
    } catch (IOException | UserError lost) {
      LoggerFactory.getLogger(KnownDirectory.class).debug("cannot read {}", bundle, lost);
    }
    listener.warning(bundle + " is missing or damaged, so its bug is known by the index alone");
    return Optional.empty();
  }

  private List<KnownBug> shelved() throws IOException {
    List<KnownBug> bugs = new ArrayList<>();
    for (Path found : Bundles.in(directory)) {
      Path bundle = Bundles.open(workflow.host(), workflow.kinds(), found);
      Index.Bug bug =
          Indexer.reducedIn(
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
    return original.isPresent() && DuplicateBugs.isVague(bug.signature())
        ? List.of(Sha256.of(original.get()))
        : List.of();
  }
}
