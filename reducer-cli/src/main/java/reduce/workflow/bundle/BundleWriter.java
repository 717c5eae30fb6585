package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Signature;
import reduce.oracles.Bytes;
import reduce.oracles.failure.Kinds;
import reduce.oracles.judge.Symptom;
import reduce.oracles.tools.EnablingFlags;
import reduce.shell.Command;
import reduce.workflow.chain.Outcome;
import reduce.workflow.explain.Blame;
import reduce.workflow.files.FileNames;
import reduce.workflow.files.WholeFiles;
import reduce.workflow.handover.Boundary;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.Subject;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.privacy.Settings;
import reduce.workflow.problem.Evidence;
import reduce.workflow.problem.Problem;
import reduce.workflow.steps.Ledger;
import reduce.workflow.steps.Link;
import reduce.workflow.steps.Place;
import reduce.workflow.stored.Ending;
import reduce.workflow.stored.Json;
import reduce.workflow.stored.Report;

/** Writes what a bug report needs into the folder of a reduction, once it has passed the gate. */
public final class BundleWriter {
  private final UserEdits edits;
  private final Outcome outcome;
  private final InputKinds kinds;
  private final Link first;
  private final Subject subject;
  private final Privacy privacy;
  private final LocalNames names;
  private final Published published = new Published();
  private final Set<String> warnings = new LinkedHashSet<>();

  /** A writer for the outcome of a reduction that still holds the folder. */
  public BundleWriter(UserEdits edits, Outcome outcome, InputKinds kinds) {
    this.edits = edits;
    this.outcome = outcome;
    this.kinds = kinds;
    this.first = outcome.links().get(0);
    this.subject = first.problem().subject();
    Stream<Path> tools =
        outcome.links().stream()
            .flatMap(link -> subject.tools(link.command().stages().stream()))
            .map(subject.host()::programOf)
            .map(FileNames::folderOf);
    this.privacy =
        Privacy.of(
            subject.host(), Stream.concat(Stream.of(subject.input().home()), tools).toList());
    this.names = new LocalNames(subject.host());
  }

  /** Writes the bundle. */
  public Report write(Original original) throws IOException, InterruptedException {
    Ledger ledger = outcome.ledger();
    ledger.warnings().forEach(warning -> warnings.add(privacy.scrub(warning)));
    String input = new File(original.entry().name()).getName();
    if (original.hasChanged()) {
      warnings.add(
          input + " changed during the run; the result is of the file as it was at the start");
    }
    List<Report.Result> results = new ArrayList<>();
    for (Link link : outcome.links()) {
      results.add(publish(link));
    }
    boolean confirmed = outcome.ending() != Ending.INTERRUPTED && passesGate();
    String passesOn =
        Optional.ofNullable(subject.criteria().passesOn())
            .map(other -> aside(first.problem(), other, names))
            .orElse("");
    Report report =
        new Report(
            Report.VERSION,
            input,
            outcome.ending(),
            confirmed,
            ledger.calls(),
            seconds(ledger.elapsed()),
            seconds(first.problem().limits().time()),
            first.problem().rate(),
            results,
            outcome
                .insights()
                .maker()
                .map(maker -> new Report.Maker(maker.pass(), privacy.scrub(maker.change())))
                .stream()
                .toList(),
            outcome.insights().explanation().map(privacy::scrub),
            passesOn,
            Provenance.of(
                names.buildsWith(subject.hiddenTools(first.command())), subject.host(), privacy),
            ledger.passes(),
            writeOtherBugs(),
            List.copyOf(warnings));
    published.add(
        "ISSUE.md",
        IssuePage.of(
            report,
            Blame.of(first.problem(), first.evidence()),
            outcome.links().stream().map(IssuePage.Source::of).toList()));
    original.keepIn(edits.folder(), outcome, names, confirmed);
    PrivateNotes.write(edits.folder(), outcome.insights(), original);
    published.writeWith(Json.of(report), edits, ledger);
    return report;
  }

  private Report.Result publish(Link link) throws IOException, InterruptedException {
    Place place = link.place();
    PortableCommand portable = new PortableCommand(link.problem(), link.command(), names, privacy);
    String inputName = link.problem().subject().bench().workspace().inputName();
    String toolInput =
        portable.needsInputsName() ? PortableCommand.FILES + "/" + inputName : link.toolInput();
    publishFiles(link, toolInput, portable);
    for (String variable : Settings.namesIn(portable.command())) {
      warnings.add(
          "the report's command sets the variable "
              + variable
              + "; look at its value before you post it");
    }
    String output =
        link.evidence()
            .output()
            .replaceAll(
                "(?<![\\w.-])" + Pattern.quote(inputName) + "\\b",
                Matcher.quoteReplacement(new File(toolInput).getName()));
    Report.Result result =
        new Report.Result(
            place.text(),
            toolInput,
            portable.command().toString(),
            link.pass(),
            link.problem().symptom() instanceof Symptom.Match match
                ? match.wanted().toString()
                : "",
            privacy.scrub(link.evidence().signature()),
            privacy.scrub(output),
            outcome.ending() == Ending.INTERRUPTED ? "" : privacy.scrub(invalidOutputOf(link)),
            link.before(),
            link.after());
    published.add(place.script(), ReproScript.of(result, portable, link.problem().limits().time()));
    if (!result.isTested()) {
      published.add(place.test(), LitTest.of(link, testCommand(link), privacy));
    }
    return result;
  }

  private void publishFiles(Link link, String toolInput, PortableCommand portable)
      throws IOException {
    Map<String, byte[]> files = link.files();
    files.put(toolInput, requireNonNull(files.get(link.toolInput())));
    for (Map.Entry<String, Path> carried : portable.files().entrySet()) {
      files.put(
          PortableCommand.FILES + "/" + carried.getKey(), Files.readAllBytes(carried.getValue()));
    }
    files.forEach(
        (name, bytes) -> {
          published.add(name, bytes);
          if (privacy.isGivenAwayBy(new String(bytes, UTF_8))) {
            warnings.add(name + " names a folder of this machine; look at it before you post it");
          }
        });
  }

  /** A test must pass once the bug is fixed, so it gets back the flags that turn features on. */
  private Command testCommand(Link link) throws InterruptedException {
    Command enabled =
        EnablingFlags.restored(link.command(), outcome.original(), subject.host().toolbox());
    boolean stillFails =
        enabled.equals(link.command())
            || (outcome.ending() != Ending.INTERRUPTED
                && link.problem().shows(enabled, link.text()));
    return stillFails ? enabled : link.command();
  }

  /** The instructions that the validator refuses, in what an earlier stage makes of the result. */
  private String invalidOutputOf(Link link) throws InterruptedException {
    Evidence evidence = link.evidence();
    if (!evidence.signature().kind().equals(Kinds.INVALID_SPIRV)) {
      return "";
    }
    Optional<Boundary> boundary = Boundary.before(evidence.stage(), link.command());
    Optional<byte[]> module =
        boundary.isEmpty()
            ? Optional.empty()
            : boundary
                .get()
                .cross(
                    link.problem().subject(), requireNonNull(link.files().get(link.toolInput())));
    return module
        .flatMap(
            bytes -> kinds.ofBinary(bytes).map(kind -> kind.partAtFault(bytes, evidence.output())))
        .map(Bytes::readable)
        .orElse("");
  }

  private boolean passesGate() throws IOException, InterruptedException {
    List<String> silent =
        new Gate(subject.host(), published, names)
            .silentScripts(outcome.links(), outcome.ending() == Ending.FINISHED);
    silent.forEach(
        script ->
            warnings.add(
                script
                    + " did not show the failure; does the command need a file that the bundle lacks?"));
    return failsAsGiven() && silent.isEmpty();
  }

  /** A search that has ended has made sure of this, but one that was stopped has not. */
  private boolean failsAsGiven() throws InterruptedException {
    boolean fails =
        outcome.ending() == Ending.FINISHED
            || first.command().equals(outcome.original())
            || first.problem().shows(outcome.original(), first.text());
    if (!fails) {
      warnings.add(
          "the best so far fails only without the flags that were dropped, so it may be another bug");
    }
    return fails;
  }

  private List<Report.SideBug> writeOtherBugs() throws IOException {
    List<Report.SideBug> bugs = new ArrayList<>();
    for (Ledger.OtherBug bug : outcome.ledger().otherBugs()) {
      Signature signature = privacy.scrub(bug.signature());
      String name = FileNames.slug(signature.kind() + " " + signature.detail());
      String file = "other-bugs/" + (bugs.size() + 1) + "-" + name + bug.suffix();
      WholeFiles.write(edits.folder().resolve(file), Bytes.of(bug.text()));
      bugs.add(
          new Report.SideBug(
              file,
              aside(bug.problem(), bug.problem().command(), new LocalNames(subject.host())),
              signature));
    }
    return bugs;
  }

  /** A command that the report only mentions. It shows no variable that the result does without. */
  private String aside(Problem problem, Command command, LocalNames known) {
    return new PortableCommand(
            problem, Settings.limitedTo(first.command(), command), known, privacy)
        .command()
        .toString();
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
