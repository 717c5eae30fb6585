package reduce.commands;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import reduce.commands.console.Display;
import reduce.commands.console.Terminal;
import reduce.engine.Signature;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.workflow.Workflow;
import reduce.workflow.check.BundleCheck;
import reduce.workflow.check.BundleCollectionCheck;
import reduce.workflow.check.Bundles;
import reduce.workflow.files.FileNames;
import reduce.workflow.prose.Printable;
import reduce.workflow.reproducer.CheckResult;
import reduce.workflow.request.Request;
import reduce.workflow.request.SearchSettings;
import reduce.workflow.stored.CheckStatus;
import reduce.workflow.stored.Json;

/** {@code reduce check FILE} and {@code reduce check a.repro/}. */
@CommandLine.Command(
    name = "check",
    header = "Says whether a file fails, or whether a bundle's bug is fixed.",
    customSynopsis = "reduce check [OPTION]... FILE|BUNDLE... [-- COMMAND...]",
    description = {
      "",
      "Runs a file once. Of a bundle, runs the result and the original, under another build if COMMAND or a variable such as CLSPV names one. Of several bundles or a triage, prints a line for each bug. The exit status suits git bisect run.",
      ""
    },
    sortOptions = false,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:passes; every bug is fixed",
      "1:fails as asked; some bug is the same",
      "125:fails in another way"
    })
final class CheckCommand implements Callable<Integer> {
  @ParentCommand private ReduceCommand parent;

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|BUNDLE",
      description =
          "One input; or bundles such as a.repro/ and repro.zip, directories of them, and triages.")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description = "Which of the inputs inside FILE to take.")
  private @Nullable String entry;

  @Mixin private FailureOptions failure = new FailureOptions();

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      converter = Quantities.Jobs.class,
      description = "Calls at a time. Default: all cores. The result is the same at any N.")
  private int jobs = Runtime.getRuntime().availableProcessors();

  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    FailureSpec spec = failure.spec(parent.commandWords);
    IntSupplier report;
    try (Display display = output.open();
        Host host = display.watch(ReduceCommand.openHost()).pooled(jobs)) {
      display.phase("checking");
      report = check(host, spec);
    }
    return report.getAsInt();
  }

  /** Runs the check, and gives what prints its verdict once the progress lines are gone. */
  private IntSupplier check(Host host, FailureSpec spec) throws IOException, InterruptedException {
    String target = targets.get(0);
    Path path = FileNames.resolve(host.directory(), target);
    if (targets.size() > 1 || BundleCollectionCheck.isCollection(path)) {
      List<BundleCollectionCheck.Answer> answers =
          new BundleCollectionCheck(host, Workflow.KINDS, spec)
              .of(targets.stream().map(Path::of).toList());
      return () -> reportEach(answers);
    }
    // With --entry, a repro.zip is an archive like any other.
    if (Files.isDirectory(path) || (entry == null && Bundles.isOne(path))) {
      Path bundle = Bundles.open(host, Workflow.KINDS, Path.of(target));
      List<BundleCheck.Finding> findings =
          new BundleCheck(host, Workflow.KINDS, bundle, spec).findings();
      return () -> report(findings);
    }
    CheckResult run =
        Workflow.on(host).check(new Request(target, entry, spec, SearchSettings.ONE_RUN));
    return () -> report(run);
  }

  private int reportEach(List<BundleCollectionCheck.Answer> answers) {
    StringBuilder text = new StringBuilder(answers.isEmpty() ? "There is no bug to check.\n" : "");
    for (BundleCollectionCheck.Answer answer : answers) {
      String line =
          Stream.of(
                  answer.bundle(),
                  wordFor(answer.status()),
                  answer.remark().isEmpty() ? answer.failure() : answer.remark())
              .collect(joining(": "));
      text.append(Printable.line(line)).append('\n');
    }
    print(Map.of("bugs", answers), text.toString());
    boolean fails = answers.stream().anyMatch(answer -> answer.status() == BundleCheck.Status.SAME);
    Optional<UserError> error =
        answers.stream().flatMap(answer -> answer.error().stream()).findFirst();
    return !fails && error.isPresent()
        ? ExitStatus.of(error.get())
        : statusFor(
            fails,
            answers.stream().allMatch(answer -> answer.status() == BundleCheck.Status.FIXED));
  }

  private static String wordFor(BundleCheck.Status status) {
    return status.name().toLowerCase(Locale.ROOT);
  }

  private int report(CheckResult run) {
    String verdict =
        switch (run.status()) {
          case PASSES -> "passes";
          case FAILS -> "fails as asked";
          case FAILS_OTHERWISE -> "fails in another way";
          case UNREADABLE -> "is not valid: " + run.remark();
        };
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("command", run.command());
    run.signature().ifPresent(signature -> fields.put("signature", signature));
    fields.put("verdict", run.status());
    fields.put("output", run.output());
    print(
        fields,
        (output.verbose ? run.output().stripTrailing() + "\n" : "")
            + "Command    "
            + run.command()
            + "\n"
            + (run.signature().isEmpty() ? "" : "Failure    " + Printable.line(run.remark()) + "\n")
            + "Signature  "
            + run.signature().map(Signature::describe).orElse("none")
            + "\n"
            + "Verdict    "
            + verdict
            + "\n");
    return statusFor(run.status() == CheckStatus.FAILS, run.status() == CheckStatus.PASSES);
  }

  private int report(List<BundleCheck.Finding> findings) {
    StringBuilder text = new StringBuilder();
    for (BundleCheck.Finding finding : findings) {
      text.append(finding.file() + ": " + wordFor(finding.status()) + "\n");
      text.append("  " + finding.command() + "\n");
      text.append(finding.remark().isEmpty() ? "" : "  " + finding.remark() + "\n");
    }
    print(Map.of("findings", findings), text.toString());
    BundleCheck.Status status = BundleCheck.statusOf(findings);
    return statusFor(status == BundleCheck.Status.SAME, status == BundleCheck.Status.FIXED);
  }

  private void print(Map<String, Object> fields, String text) {
    if (output.json || !output.quiet) {
      Terminal.OUT.print(output.json ? Json.of(fields) : text);
    }
  }

  private static int statusFor(boolean fails, boolean passes) {
    return fails ? ExitStatus.FAILS : passes ? ExitStatus.OK : ExitStatus.FAILS_OTHERWISE;
  }
}
