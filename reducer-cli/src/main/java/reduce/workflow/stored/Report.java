package reduce.workflow.stored;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import reduce.engine.Signature;
import reduce.oracles.failure.FailureKinds;
import reduce.shell.Command;
import reduce.workflow.request.Sizes;
import reduce.workflow.stored.migration.ReportMigration;

/**
 * What a bundle says of its reduction. It is stored as report.json.
 *
 * @param input the file name of what was given
 * @param title that of the bug report, as plain text
 * @param stack the tool's own frames in the crash of the last result, one on a line; or empty
 * @param confirmed whether the bundle's own scripts showed the failure
 * @param failureRate the share of runs that show the failure
 * @param emptyInputRate the share of runs that show it on an empty input
 * @param results one for each published step of the chain, in its order
 * @param makers the optimisation that makes what the failing tool refuses, if one was found
 * @param passesOn a command that does not show the failure; or empty
 */
public record Report(
    int version,
    String input,
    @Json.Added String title,
    @Json.Added String stack,
    Ending ending,
    boolean confirmed,
    int calls,
    double seconds,
    double timeoutSeconds,
    double failureRate,
    @Json.Added double emptyInputRate,
    List<Result> results,
    @Json.Added List<BlamedPass> makers,
    @Json.Added Explanation explanation,
    @Json.Added String passesOn,
    List<Build> tools,
    List<PassCost> passes,
    List<OtherBug> otherBugs,
    List<String> warnings,
    @Json.Added Disclosure disclosure) {
  /** The report's name in a bundle. */
  public static final String FILE = "report.json";

  /** The format's version. */
  public static final int VERSION = 1;

  /** Every report has a result. */
  public Report {
    if (results.isEmpty()) {
      throw new IllegalArgumentException("it lists no result");
    }
  }

  /**
   * One result.
   *
   * @param file its text
   * @param toolInput the file that stands for {@code @@}: the text, or its bitcode
   * @param pass the one that the command runs alone; or empty
   * @param regex what the output must match, if that alone decides; or else empty
   * @param atFault the part of the command's own output that a validator refuses; or empty
   */
  public record Result(
      String file,
      String toolInput,
      String command,
      @Json.Added String pass,
      String regex,
      Signature signature,
      String output,
      @Json.Added String atFault,
      Sizes before,
      Sizes after) {
    /** Its command can be read. */
    public Result {
      Command.parse(command);
    }

    /** Whether the command is a test script, whose success means that the failure shows. */
    public boolean isTested() {
      return FailureKinds.comesFromScript(signature);
    }

    /** The same result, with its signature and all that it quotes of the tool rewritten. */
    public Result map(UnaryOperator<Signature> ofSignature, UnaryOperator<String> ofOutput) {
      return new Result(
          file,
          toolInput,
          command,
          pass,
          regex,
          ofSignature.apply(signature),
          ofOutput.apply(output),
          ofOutput.apply(atFault),
          before,
          after);
    }

    /** The command, with the file in place of {@code @@}. */
    public String commandLine() {
      return lineOf(command);
    }

    public String lineOf(String any) {
      return Command.parse(any).render(new File(toolInput).getName(), Command::quote);
    }
  }

  /**
   * A pass of the optimiser after which the failure first shows.
   *
   * @param file the result on which it was found
   * @param change the lines of IR that it takes away, marked with minus, and adds, with plus
   */
  public record BlamedPass(String pass, @Json.Added String file, String change) {}

  /** The build of one tool. What is not known is empty. */
  public record Build(
      String name, String program, String version, String sha256, String commit, String tracker) {}

  /** What one pass cost and gained. */
  public record PassCost(
      String name, int calls, int accepted, long tokensRemoved, double seconds) {}

  /**
   * Another bug that was met on the way.
   *
   * @param inInput whether the user's input has it too, and not only a candidate of the search
   */
  public record OtherBug(
      String file, String command, Signature signature, @Json.Added boolean inInput) {}

  public static Report in(Path bundle) throws IOException {
    return Json.read(bundle.resolve(FILE), Report.class, VERSION, ReportMigration::upgrade);
  }

  /** The same report for the user alone, with the fields that the one in the zip leaves empty. */
  public Report withPrivate(String name, List<OtherBug> bugs, List<String> told, Disclosure left) {
    return new Report(
        version,
        name,
        title,
        stack,
        ending,
        confirmed,
        calls,
        seconds,
        timeoutSeconds,
        failureRate,
        emptyInputRate,
        results,
        makers,
        explanation,
        passesOn,
        tools,
        passes,
        bugs,
        told,
        left);
  }

  /** The first result: the input's own, unless that is a source which was not reduced. */
  public Result main() {
    return results.get(0);
  }

  public Duration time() {
    return Duration.ofMillis(Math.round(1000 * seconds));
  }

  public Duration timeout() {
    return Duration.ofMillis(Math.round(1000 * timeoutSeconds));
  }

  public boolean finished() {
    return ending == Ending.FINISHED;
  }

  public boolean interrupted() {
    return ending == Ending.INTERRUPTED;
  }
}
