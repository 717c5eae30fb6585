package reduce.workflow.triage;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import reduce.command.Command;
import reduce.oracles.Refusal;
import reduce.workflow.Destination;
import reduce.workflow.Task;
import reduce.workflow.Workflow;
import reduce.workflow.bundle.Report;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.JsonText;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.run.Listener;

/** Turns a folder of failing files into one bundle for each bug. Every step may be done again. */
public final class Triage {
  /** One reduction that is still to do. Any process that sees the folder can do it. */
  public record Job(Task task, Path bundle) {}

  /** Holds the bundles of groups that were merged into others, or whose inputs are gone. */
  private static final String SET_ASIDE = ".set-aside";

  private final Batch batch;
  private final List<Sighting> sightings;
  private final List<Group> groups;

  private Triage(Batch batch, List<Sighting> sightings, List<Group> groups) {
    this.batch = batch;
    this.sightings = sightings;
    this.groups = groups;
  }

  /** Runs each input that is new, and groups the failures. */
  public static Triage survey(Batch batch, TriageListener listener)
      throws IOException, InterruptedException {
    if (!Files.exists(batch.folder().resolve(SurveyFile.NAME))
        && !contents(batch.folder()).isEmpty()) {
      throw Refusal.badInput(batch.folder() + " holds other files; give another --out-dir");
    }
    Command command = batch.criteria().command();
    if (command != null && command.reader().isEmpty()) {
      throw Refusal.badInput("the command reads no input; write @@ where each file goes");
    }
    List<String> files = InputFiles.under(batch.roots());
    String setup = SurveyFile.setupOf(batch);
    List<Sighting> sightings = new Survey(batch, setup).of(files, listener);
    return new Triage(batch, sightings, Group.of(sightings, setup));
  }

  /** The reductions that have not ended. */
  public List<Job> jobs() throws IOException {
    List<Job> jobs = new ArrayList<>();
    for (Group group : groups) {
      if (Index.reportIn(placeOf(group.bundle())).isEmpty()) {
        jobs.add(
            new Job(batch.reductionOf(group.leader()), batch.folder().resolve(group.bundle())));
      }
    }
    return jobs;
  }

  /** Does the jobs here, one after another. One that is refused stops nothing. */
  public void reduceAll(Listener listener) throws IOException, InterruptedException {
    List<Job> jobs = jobs();
    for (int done = 0; done < jobs.size(); done++) {
      Job job = jobs.get(done);
      listener.note(
          "reducing " + job.task().input() + " (" + (done + 1) + " of " + jobs.size() + ")");
      try {
        if (Workflow.reduce(job.task(), new Destination(job.bundle(), null), listener)
            .report()
            .interrupted()) {
          throw new InterruptedException();
        }
      } catch (Refusal refusal) {
        listener.warning(job.task().input() + " is not reduced: " + refusal.getMessage());
      }
    }
  }

  /**
   * Writes the index of the bundles as they stand, and leaves one bundle for each bug beside it.
   */
  public Index gather() throws IOException {
    Path folder = batch.folder();
    for (Group group : groups) {
      move(placeOf(group.bundle()), folder.resolve(group.bundle()));
    }
    Index index = Index.of(folder, groups, sightings);
    Set<String> listed = index.bugs().stream().map(Index.Bug::bundle).collect(toSet());
    for (Path bundle : contents(folder)) {
      String name = FileNames.name(bundle);
      if (name.endsWith(".repro")
          && !listed.contains(name)
          && Files.exists(bundle.resolve(Report.FILE))) {
        move(bundle, folder.resolve(SET_ASIDE).resolve(name));
      }
    }
    WholeFiles.write(folder.resolve("index.json"), JsonText.of(index));
    WholeFiles.write(folder.resolve("index.md"), IndexPage.of(index));
    return index;
  }

  private Path placeOf(String bundle) {
    Path aside = batch.folder().resolve(SET_ASIDE).resolve(bundle);
    return Files.exists(aside) ? aside : batch.folder().resolve(bundle);
  }

  /** A job that ran twice leaves the same bundle in both places, and one of them is enough. */
  private static void move(Path from, Path to) throws IOException {
    if (!from.equals(to)) {
      FileUtils.deleteDirectory(to.toFile());
      Files.createDirectories(FileNames.folderOf(to));
      Files.move(from, to);
    }
  }

  private static List<Path> contents(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
