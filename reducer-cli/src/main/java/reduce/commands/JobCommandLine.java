package reduce.commands;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;
import reduce.workflow.files.AtomicFiles;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Request;
import reduce.workflow.triage.Triage;

/** A job as one line for the shell, which GNU parallel or a Slurm array can run anywhere. */
final class JobCommandLine {
  private JobCommandLine() {}

  /** The line, for a launcher and a working directory that have the same paths on every machine. */
  static String of(Triage.Job job, Path launcher, Path directory) {
    Request request = job.request();
    FailureSpec spec = request.spec();
    List<String> words =
        new ArrayList<>(List.of(launcher.toString(), request.given(), "--quiet", "-j", "1"));
    add(words, "--out-dir", job.bundle());
    add(words, "--entry", request.entry());
    add(words, "--command", spec.command());
    add(words, "--oracle", spec.regex().orElse(null));
    add(words, "--passes-on", spec.passesOn());
    for (int i = 0; i < spec.test().size(); i++) {
      add(words, i == 0 ? "--test" : "--test-arg", spec.test().get(i));
    }
    add(words, "--timeout", spec.timeout());
    add(words, "--max-time", request.settings().maxTime());
    add(words, "--max-memory", spec.memoryBytes());
    add(words, "--llvm-bin", spec.llvmBin());
    addIf(words, "--loose", spec.loose());
    addIf(words, "--no-verify", !spec.verify());
    addIf(words, "--keep-command", request.settings().keepCommand());
    addIf(
        words, "--no-explain", !request.settings().keepCommand() && !request.settings().explain());
    return onOneLine(
        "cd "
            + Command.quote(directory.resolve(job.directory()).toString())
            + " && "
            + words.stream().map(Command::quote).collect(joining(" ")));
  }

  /** Refuses a file that holds anything but jobs, as after {@code --write-jobs failures/*.bc}. */
  static void refuseUnlessJobsOrNew(Path file) throws IOException {
    if (Files.isRegularFile(file)
        && !ByteText.asText(Files.readAllBytes(file))
            .lines()
            .allMatch(line -> line.isBlank() || line.contains("--out-dir="))) {
      throw UserError.badInput(
          file + " holds something other than jobs; give another --write-jobs");
    }
  }

  /** Writes all the lines or none. A link or a device, such as /dev/stdout, is not replaced. */
  static void write(Path file, List<String> lines) throws IOException {
    if (Files.isSymbolicLink(file) || (Files.exists(file) && !Files.isRegularFile(file))) {
      Files.write(file, lines);
    } else {
      AtomicFiles.write(file, lines.stream().map(line -> line + "\n").collect(joining()));
    }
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
