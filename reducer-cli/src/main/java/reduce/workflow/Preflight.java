package reduce.workflow;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.command.Stage;
import reduce.oracles.Criteria;
import reduce.oracles.Refusal;
import reduce.oracles.judge.Regex;
import reduce.oracles.process.Programs;
import reduce.oracles.tools.Toolbox;

/** Finds the mistakes that would otherwise show once for each of many inputs, as the input's. */
public final class Preflight {
  private Preflight() {}

  /** Refuses a bad regex or a missing program, and lists the programs that may be run. */
  public static List<Path> check(Criteria criteria) {
    if (criteria.regex() != null) {
      new Regex(criteria.regex()); // It refuses a bad one.
    }
    List<Stage> stages = new ArrayList<>();
    Stream.concat(Stream.ofNullable(criteria.command()), Stream.ofNullable(criteria.passesOn()))
        .forEach(command -> stages.addAll(command.stages()));
    if (!criteria.test().isEmpty()) {
      File script = new File(criteria.test().get(0));
      stages.add(Stage.of(List.of(script.exists() ? script.getAbsolutePath() : script.getPath())));
    }
    List<Path> programs = new ArrayList<>();
    stages.forEach(stage -> programs.add(Programs.of(stage, Path.of(""))));
    if (criteria.command() == null && criteria.test().isEmpty()) {
      Toolbox.plugIns().forEach(tool -> programs.addAll(Toolbox.buildsOf(tool)));
    }
    if (programs.isEmpty()) {
      throw Refusal.missingTool("no compiler is on PATH; reduce doctor says how to install one");
    }
    return programs;
  }
}
