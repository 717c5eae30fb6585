package reduce.workflow.triage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import reduce.engine.Signature;
import reduce.oracles.judge.BugIdentity;
import reduce.workflow.files.FileNames;
import reduce.workflow.stored.Index;
import reduce.workflow.stored.Report;
import reduce.workflow.stored.SurveyFile;

/**
 * A bug that {@code --known} names.
 *
 * @param listed what the earlier index says of it, or would
 * @param bundle where its bundle is; empty if only the index is left
 */
record KnownBug(Index.Bug listed, Optional<Path> bundle) {
  /** Whether a failure may be this bug under another build. */
  boolean resembles(Signature failure) {
    return listed.signatures().stream()
        .anyMatch(then -> BugIdentity.OTHER_BUILD.isSame(then, failure));
  }

  /** Whether one of some inputs has the name of one that showed it before. */
  boolean hadOneOf(List<SurveyFile.InputRun> inputRuns) {
    return inputRuns.stream()
        .map(SurveyFile.InputRun::name)
        .anyMatch(Set.copyOf(listed.inputs())::contains);
  }

  /**
   * The bug as an index beside a copy of its bundle lists it. The copy keeps the bundle's name if
   * that is free.
   *
   * @param taken the names that other bugs have, to which this one's is added
   */
  Index.Bug copyInto(Path directory, Set<String> taken) throws IOException {
    if (bundle.isEmpty()) {
      return listed.knownIn("");
    }
    Path source = bundle.get().toRealPath();
    String stem = FileNames.slug(listed.signature());
    String name = listed.bundle();
    for (int number = 1; !canHold(directory, name, source) || !taken.add(name); number++) {
      name = stem + "-known-" + number + ".repro";
    }
    if (!Files.exists(directory.resolve(name))) {
      // Under a hidden name until it is whole.
      Path draft = directory.resolve("." + name);
      FileUtils.deleteDirectory(draft.toFile());
      try {
        PathUtils.copyDirectory(
            source, draft, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
        Files.move(draft, directory.resolve(name));
      } finally {
        FileUtils.deleteQuietly(draft.toFile());
      }
    }
    return listed.knownIn(name);
  }

  private static boolean canHold(Path directory, String name, Path source) throws IOException {
    if (!name.matches("\\w[\\w.-]*\\.repro")) {
      return false;
    }
    Path report = directory.resolve(name).resolve(Report.FILE);
    return !Files.exists(directory.resolve(name), LinkOption.NOFOLLOW_LINKS)
        || (Files.exists(report) && Files.mismatch(report, source.resolve(Report.FILE)) < 0);
  }
}
