package reduce.workflow.bundle;

import java.io.File;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Programs;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.prose.Words;
import reduce.workflow.stored.Report;

/** The script that shows a result's failure, from any directory on any machine. */
public final class ReproScript {
  /** Names the build of reduce that runs a kernel on a device. */
  static final String OWN_VARIABLE = "REDUCE";

  private static final String FIND_TOOL =
      """
      tool() {
        case $1 in /*) ;; */*) set -- "$PWD/$1" "$2" ;; esac
        type -P -- "$1" || { echo "$1 not found: put it on PATH, or set $2" >&2; return 127; }
      }
      """;
  private static final String ENTER_SCRATCH_DIRECTORY =
      """

      work=$(mktemp -d) || exit
      trap 'rm -rf "$work"' EXIT
      cd -- "$(dirname -- "$0")" && cp -R %s "$work" && cd "$work" || exit
      ulimit -c 0

      """;

  /** 141 is SIGPIPE, which only says that a later stage has ended. */
  private static final String EXIT_AS_FIRST_FAILURE =
      """
      for status in "${PIPESTATUS[@]}"; do
        case $status in 0 | 141) ;; *) exit "$status" ;; esac
      done
      """;

  private ReproScript() {}

  static String of(
      Report.Result result, PortableCommand portable, boolean hasFiles, Duration timeout) {
    Map<String, String> variables = variablesFor(portable.names().programs().keySet());
    variables.put(Programs.OWN, OWN_VARIABLE);
    variables.keySet().retainAll(portable.command().stages().stream().map(Stage::program).toList());
    boolean hasPipe = portable.command().stages().stream().anyMatch(Stage::piped);
    boolean isAmongFiles = result.toolInput().startsWith(ReducedCase.FILES + "/");
    String copied = isAmongFiles ? "" : Command.quote(result.toolInput()) + " ";
    copied +=
        DeviceStage.comparisonIn(portable.command())
            .flatMap(DeviceStage::launch)
            .map(launch -> launch + " ")
            .orElse("");
    if (isAmongFiles || hasFiles) {
      copied += ReducedCase.FILES + "/.";
    }
    return heading(portable.names().settings().keySet())
        + lookUp(variables)
        + ENTER_SCRATCH_DIRECTORY.formatted(copied.strip())
        + (hasPipe ? "set -o pipefail\n" : "")
        + commandLine(result, withErrorsShown(portable.command()), variables, timeout)
        + "\n"
        + (hasPipe ? EXIT_AS_FIRST_FAILURE : "");
  }

  /** The variable that names another build of each program: LLVM_SPIRV for llvm-spirv-15. */
  public static Map<String, String> variablesFor(Collection<String> programs) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String program : programs) {
      String name = program.replaceFirst("(?<=.)-[\\d.]+$", "").replace("++", "xx");
      String variable = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "_");
      if (variable.matches("\\d.*|PATH|HOME|ENV|BASH|SHELL|USER")) {
        variable = "TOOL_" + variable;
      }
      variables.putIfAbsent(
          program,
          variables.containsValue(variable) ? variable + "_" + (variables.size() + 1) : variable);
    }
    return variables;
  }

  private static String heading(Set<String> localSettings) {
    return "#!/usr/bin/env bash\n# Runs the failing command, and exits with its status.\n"
        + (localSettings.isEmpty()
            ? ""
            : "# Set " + String.join(" and ", localSettings) + " as your build needs.\n");
  }

  private static String lookUp(Map<String, String> variables) {
    if (variables.isEmpty()) {
      return "";
    }
    StringBuilder text = new StringBuilder("# To try another build, set ");
    text.append(String.join(" or ", variables.values())).append(".\n\n").append(FIND_TOOL);
    variables.forEach(
        (program, variable) ->
            text.append(
                "%1$s=${%1$s:-%2$s}\n%1$s=$(tool \"$%1$s\" %1$s) || exit\n"
                    .formatted(variable, Command.quote(program))));
    return text.toString();
  }

  private static String commandLine(
      Report.Result result, Command command, Map<String, String> variables, Duration timeout) {
    String name = new File(result.toolInput()).getName();
    if (result.isTested()) { // A test script may change its directory before it reads the file.
      return command
          .render(Command.INPUT, program -> call(program, variables))
          .replace(" @@", " \"$PWD\"/" + Command.quote(name));
    }
    String limit =
        FailureKinds.needsTimeLimit(result.signature())
            ? "timeout " + Words.seconds(timeout) + " "
            : "";
    return command.render(name, program -> limit + call(program, variables));
  }

  /** The failure is in what the tools print, so only a later stage may have that in a file. */
  private static Command withErrorsShown(Command command) {
    Command shown = command;
    for (int index = 0; index < command.stages().size(); index++) {
      Stage stage = command.stages().get(index);
      Optional<String> log = stage.redirected(stage.redirected("2>&").isPresent() ? ">" : "2>");
      if (log.isPresent()
          && command.stages().stream()
              .skip(index + 1L)
              .noneMatch(
                  later -> later.mentions(log.get()) && !later.outputs().contains(log.get()))) {
        List<Stage.Redirection> kept =
            stage.redirections().stream()
                .filter(each -> !each.operator().startsWith("2>"))
                .toList();
        shown =
            shown.with(index, new Stage(stage.environment(), stage.words(), kept, stage.piped()));
      }
    }
    return shown;
  }

  private static String call(String program, Map<String, String> variables) {
    return variables.containsKey(program)
        ? "\"$" + variables.get(program) + "\""
        : Command.quote(program);
  }
}
