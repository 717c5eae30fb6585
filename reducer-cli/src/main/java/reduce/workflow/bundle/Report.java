package reduce.workflow.bundle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import reduce.command.Command;
import reduce.engine.Signature;
import reduce.workflow.files.JsonFile;
import reduce.workflow.files.JsonText;
import reduce.workflow.run.Ending;
import reduce.workflow.run.Sizes;

/**
 * What a bundle says of its reduction, with nothing local in it. It is stored as report.json.
 *
 * @param input the file name of what was given
 * @param confirmed whether the bundle's own scripts showed the failure
 * @param failureRate the share of runs that show the failure
 * @param results the input's result, and then that of the IR which it carried on into, if any
 */
public record Report(
    int version,
    String input,
    Ending ending,
    boolean confirmed,
    int calls,
    double seconds,
    double timeoutSeconds,
    double failureRate,
    List<Reduced> results,
    List<Build> tools,
    List<PassCost> passes,
    List<SideBug> otherBugs,
    List<String> warnings) {
  /** The report's name in a bundle. */
  public static final String FILE = "report.json";

  static final int VERSION = 1;

  /**
   * One result.
   *
   * @param file its text
   * @param toolInput the file that stands for {@code @@}: the text, or its bitcode
   * @param regex what the output must match, if that alone decides; or else empty
   */
  public record Reduced(
      String file,
      String toolInput,
      String command,
      String regex,
      Signature signature,
      String output,
      Sizes before,
      Sizes after) {
    /** Whether the command is a test script, whose success means that the failure shows. */
    public boolean isTested() {
      return signature.kind().equals("script");
    }

    /** The command, with the file in place of {@code @@}. */
    public String commandLine() {
      return Command.parse(command).render(new File(toolInput).getName(), Command::quote);
    }
  }

  /** The build of one tool. What is not known is empty. */
  public record Build(
      String name, String program, String version, String sha256, String commit, String tracker) {}

  /** What one pass cost and gained. */
  public record PassCost(
      String name, int calls, int accepted, long tokensRemoved, double seconds) {}

  /** Another bug that was met on the way. */
  public record SideBug(String file, String command, Signature signature) {}

  /** Reads the report of a bundle. */
  public static Report in(Path bundle) throws IOException {
    return JsonFile.read(bundle.resolve(FILE), Report.class, VERSION);
  }

  /** The input's own result. */
  public Reduced main() {
    return results.get(0);
  }

  /** How long the reduction took. */
  public Duration time() {
    return Duration.ofMillis(Math.round(1000 * seconds));
  }

  /** The limit that each call had. */
  public Duration timeout() {
    return Duration.ofMillis(Math.round(1000 * timeoutSeconds));
  }

  /** Whether the search ran to its end. */
  public boolean finished() {
    return ending == Ending.FINISHED;
  }

  /** Whether the user stopped the search. */
  public boolean interrupted() {
    return ending == Ending.INTERRUPTED;
  }

  /** The report as it is stored. */
  public String toJson() {
    return JsonText.of(this);
  }
}
