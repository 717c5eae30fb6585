package reduce.workflow.explain;

import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.host.Toolbox;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.Evidence;
import reduce.workflow.reproducer.Reproduction;

/**
 * The tool that a report is about.
 *
 * @param stage the index of the stage that runs it; empty if the command only reads its output
 * @param tracker where to file it; empty if that is not known, or the fault may be the user's
 */
public record Blame(Tool tool, OptionalInt stage, String tracker) {
  /** These hand on a module as they got it. */
  private static final Set<String> CARRIERS =
      Set.of("cat", "cp", "mv", "tee", "spirv-as", "spirv-dis");

  /** A compiler copies this into its output, so an error in it is the user's. */
  private static final Pattern INLINE_ASSEMBLY = Pattern.compile("\\b(?:__)?asm(?:__)?\\b");

  public static Blame of(Reproduction failed, Evidence evidence) {
    if (failed.failure().isWrongResult()) {
      List<Tool> tools = failed.command().stages().stream().map(failed.host()::toolOf).toList();
      int named = tools.stream().map(Tool::name).toList().indexOf(evidence.signature().tool());
      int stage = named < 0 ? evidence.stage() : named;
      return on(tools.get(stage), OptionalInt.of(stage), evidence);
    }
    return FailureKinds.blamesEarlierStage(evidence.signature())
        ? writer(failed, evidence)
        : on(failingTool(failed, evidence), OptionalInt.of(evidence.stage()), evidence);
  }

  private static Blame on(Tool tool, OptionalInt stage, Evidence evidence) {
    return new Blame(
        tool, stage, FailureKinds.isBug(evidence.signature()) ? tool.tracker().orElse("") : "");
  }

  /** The pass that is all of the tool's work in a command; or empty. */
  public String onlyPassIn(Command command) {
    return stage.isEmpty()
        ? ""
        : tool.onlyPass(command.stages().get(stage.getAsInt()).arguments()).orElse("");
  }

  /** A shell command or a launcher hides which of its tools failed, unless it has but one. */
  private static Tool failingTool(Reproduction failed, Evidence evidence) {
    Stage failing = failed.command().stages().get(evidence.stage());
    List<Tool> hidden = toolsBehind(failing, failed.setup());
    return hidden.size() == 1 ? hidden.get(0) : evidence.tool();
  }

  /** Invalid output is the fault of the tool that wrote it, and not of the one that says so. */
  private static Blame writer(Reproduction failed, Evidence evidence) {
    TestSetup setup = failed.setup();
    Toolbox toolbox = setup.host().toolbox();
    List<Stage> stages = failed.command().stages();
    Stage reader = stages.get(evidence.stage());
    List<Tool> writers = toolsBehind(reader, setup);
    int at = evidence.stage();
    while (at > 0 && writers.isEmpty()) {
      Stage stage = stages.get(--at);
      Tool tool = toolbox.toolOf(stage.program());
      if (stage.outputs().isEmpty() || stage.outputs().stream().anyMatch(reader::mentions)) {
        reader = stage;
        writers =
            Stream.concat(
                    Stream.of(tool).filter(Blame::mayWrite), toolsBehind(stage, setup).stream())
                .toList();
      }
    }
    if (!writers.isEmpty()
        && FailureKinds.comesFromAssembler(evidence.signature())
        && INLINE_ASSEMBLY.matcher(failed.document().text()).find()) {
      return withoutWriter(evidence);
    } else if (!writers.isEmpty()) {
      return on(writers.get(writers.size() - 1), OptionalInt.of(at), evidence);
    }
    return setup
        .input()
        .kind()
        .writerOf(setup.input())
        .map(name -> on(toolbox.toolOf(name), OptionalInt.empty(), evidence))
        .orElseGet(() -> withoutWriter(evidence));
  }

  private static Blame withoutWriter(Evidence evidence) {
    return new Blame(evidence.tool(), OptionalInt.empty(), "");
  }

  private static boolean mayWrite(Tool tool) {
    return !tool.isValidator() && !CARRIERS.contains(tool.name().replaceFirst("-\\d+$", ""));
  }

  private static List<Tool> toolsBehind(Stage stage, TestSetup setup) {
    return setup.hiddenTools(new Command(List.of(stage))).stream()
        .map(program -> setup.host().toolbox().toolOf(program.toString()))
        .filter(Blame::mayWrite)
        .distinct()
        .toList();
  }
}
