package reduce.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import reduce.commands.console.Terminal;
import reduce.engine.Signature;
import reduce.oracles.Criteria;
import reduce.workflow.FirstRun;
import reduce.workflow.Task;
import reduce.workflow.Workflow;
import reduce.workflow.bundle.Recheck;
import reduce.workflow.files.JsonText;
import reduce.workflow.run.Check;

/** {@code reduce check FILE} and {@code reduce check a.repro/}. */
@CommandLine.Command(
    name = "check",
    header = "Says whether a file fails, or whether a bundle's bug is fixed.",
    customSynopsis = "reduce check [OPTION]... FILE|BUNDLE [-- COMMAND...]",
    description = {
      "",
      "Runs a file once. Of a bundle, runs the result and the original, under another build if COMMAND or a variable such as CLSPV names one. The exit status suits git bisect run.",
      ""
    },
    sortOptions = false,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:passes; fixed",
      "1:fails as asked; the same bug",
      "125:fails in another way"
    })
final class CheckCommand implements Callable<Integer> {
  @ParentCommand private ReduceCommand parent;

  @Parameters(paramLabel = "FILE|BUNDLE", description = "An input, or a folder such as a.repro/.")
  private String target;

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description = "Which of the inputs inside FILE to take.")
  private @Nullable String entry;

  @Mixin private FailureOptions failure = new FailureOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (output.verbose) {
      Logging.toStandardError();
    }
    Criteria criteria = failure.criteria(parent.commandWords);
    return Files.isDirectory(Path.of(target))
        ? report(Recheck.of(Path.of(target), criteria))
        : report(Workflow.check(Task.toCheck(target, entry, criteria)));
  }

  private int report(Check check) {
    FirstRun run = FirstRun.of(check);
    String verdict =
        switch (run.kind()) {
          case PASSES -> "passes";
          case FAILS -> "fails as asked";
          case FAILS_OTHERWISE -> "fails in another way";
          case UNREADABLE -> "is not valid: " + run.remark();
        };
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("command", check.command().toString());
    check.signature().ifPresent(signature -> fields.put("signature", signature));
    fields.put("verdict", run.kind());
    fields.put("output", check.output());
    print(
        fields,
        (output.verbose ? check.output().stripTrailing() + "\n" : "")
            + "Command    "
            + check.command()
            + "\n"
            + "Signature  "
            + check.signature().map(Signature::describe).orElse("none")
            + "\n"
            + "Verdict    "
            + verdict
            + "\n");
    return statusFor(run.kind() == FirstRun.Kind.FAILS, run.kind() == FirstRun.Kind.PASSES);
  }

  private int report(List<Recheck.Finding> findings) {
    StringBuilder text = new StringBuilder();
    for (Recheck.Finding finding : findings) {
      text.append(finding.file() + ": " + finding.status().name().toLowerCase(Locale.ROOT) + "\n");
      text.append("  " + finding.command() + "\n");
      text.append(finding.remark().isEmpty() ? "" : "  " + finding.remark() + "\n");
    }
    print(Map.of("findings", findings), text.toString());
    return statusFor(
        findings.stream().anyMatch(finding -> finding.status() == Recheck.Status.SAME),
        findings.stream().allMatch(finding -> finding.status() == Recheck.Status.FIXED));
  }

  private void print(Map<String, Object> fields, String text) {
    if (output.json || !output.quiet) {
      Terminal.OUT.print(output.json ? JsonText.of(fields) : text);
    }
  }

  private static int statusFor(boolean fails, boolean passes) {
    return fails ? ExitStatus.FAILS : passes ? ExitStatus.OK : ExitStatus.FAILS_OTHERWISE;
  }
}
