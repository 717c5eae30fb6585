package reduce.workflow.triage;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.command.Command;
import reduce.oracles.Criteria;
import reduce.workflow.Task;
import reduce.workflow.prose.Words;

/** A job as one line for the shell, which GNU parallel or a Slurm array can run anywhere. */
public final class JobLine {
  private JobLine() {}

  /** The line, for a launcher and a working folder that have the same paths on every machine. */
  public static String of(Triage.Job job, Path launcher, Path directory) {
    Task task = job.task();
    Criteria criteria = task.criteria();
    List<String> words =
        new ArrayList<>(List.of(launcher.toString(), task.input(), "--quiet", "-j", "1"));
    add(words, "--out-dir", job.bundle());
    add(words, "--entry", task.entry());
    add(words, "--command", criteria.command());
    add(words, "--oracle", criteria.regex());
    add(words, "--passes-on", criteria.passesOn());
    for (int i = 0; i < criteria.test().size(); i++) {
      add(words, i == 0 ? "--test" : "--test-arg", criteria.test().get(i));
    }
    add(words, "--timeout", criteria.timeout());
    add(words, "--max-time", task.maxTime());
    add(words, "--max-memory", criteria.memoryBytes());
    add(words, "--llvm-bin", criteria.llvmBin());
    addIf(words, "--loose", criteria.loose());
    addIf(words, "--no-verify", !criteria.verify());
    addIf(words, "--keep-command", task.keepCommand());
    return onOneLine(
        "cd "
            + Command.quote(directory.toString())
            + " && "
            + words.stream().map(Command::quote).collect(joining(" ")));
  }

  private static void add(List<String> words, String option, @Nullable Object value) {
    if (value != null) {
      words.add(option + "=" + (value instanceof Duration time ? Words.seconds(time) : value));
    }
  }

  private static void addIf(List<String> words, String flag, boolean isSet) {
    if (isSet) {
      words.add(flag);
    }
  }

  /** A line break can only be inside single quotes, where a variable takes its place. */
  private static String onOneLine(String line) {
    return line.contains("\n")
        ? "nl=$(printf '\\n.'); nl=${nl%.}; " + line.replace("\n", "'\"$nl\"'")
        : line;
  }
}
