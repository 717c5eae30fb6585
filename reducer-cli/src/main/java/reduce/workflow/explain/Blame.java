package reduce.workflow.explain;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Signature;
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
 * @param tracker where to file it; empty if that is not known, or the fault may be the user's
 */
public record Blame(String tool, String tracker) {
  /** These hand on a module as they got it. */
  private static final Set<String> CARRIERS =
      Set.of("cat", "cp", "mv", "tee", "spirv-as", "spirv-dis");

  public static Blame of(Reproduction failed, Evidence evidence) {
    Signature signature = evidence.signature();
    Tool tool =
        FailureKinds.blamesEarlierStage(signature)
            ? writerOfSpirv(failed, evidence)
            : failingTool(failed, evidence);
    return new Blame(tool.name(), FailureKinds.isBug(signature) ? tool.tracker().orElse("") : "");
  }

  /** A shell command or a launcher hides which of its tools failed, unless it has but one. */
  private static Tool failingTool(Reproduction failed, Evidence evidence) {
    Stage failing = failed.command().stages().get(evidence.stage());
    List<Tool> hidden = toolsBehind(failing, failed.setup());
    return hidden.size() == 1 ? hidden.get(0) : evidence.tool();
  }

  /** Invalid SPIR-V is the fault of the tool that wrote it, and not of the one that says so. */
  private static Tool writerOfSpirv(Reproduction failed, Evidence evidence) {
    TestSetup setup = failed.setup();
    Toolbox toolbox = setup.host().toolbox();
    List<Stage> stages = failed.command().stages();
    Stage reader = stages.get(evidence.stage());
    List<Tool> writers = toolsBehind(reader, setup);
    for (int at = evidence.stage() - 1; at >= 0 && writers.isEmpty(); at--) {
      Stage stage = stages.get(at);
      Tool tool = toolbox.toolOf(stage.program());
      if (stage.outputs().isEmpty() || stage.outputs().stream().anyMatch(reader::mentions)) {
        reader = stage;
        writers =
            Stream.concat(
                    Stream.of(tool).filter(Blame::mayWrite), toolsBehind(stage, setup).stream())
                .toList();
      }
    }
    return !writers.isEmpty()
        ? writers.get(writers.size() - 1)
        : toolbox.toolOf(setup.input().kind().writerOf(setup.input()).orElse("module"));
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
