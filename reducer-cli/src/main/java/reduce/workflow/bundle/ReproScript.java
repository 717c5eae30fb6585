package reduce.workflow.bundle;

import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import reduce.command.Command;
import reduce.workflow.prose.Words;

/** The script that shows a result's failure, from any folder on any machine. */
final class ReproScript {
  static final Set<PosixFilePermission> PERMISSIONS = PosixFilePermissions.fromString("rwxr-xr-x");

  private static final String TEMPLATE =
      """
      #!/usr/bin/env bash
      # Shows this failure, and exits with the command's status:
      #   %s
      # To try another build, set %s.
      %sset -o pipefail

      tool() {
        case $1 in /*) ;; */*) set -- "$PWD/$1" ;; esac
        command -v "$1" || { echo "$1 not found: put it on PATH, or set $2" >&2; return 127; }
      }
      %s
      work=$(mktemp -d) || exit
      trap 'rm -rf "$work"' EXIT
      cd -- "$(dirname -- "$0")" && cp -R %s "$work" && cd "$work" || exit
      ulimit -c 0

      %s
      """;

  private ReproScript() {}

  static String of(Report.Reduced result, PortableCommand portable, Duration timeout) {
    Map<String, String> variables = variablesFor(portable.programs().keySet());
    StringBuilder lookups = new StringBuilder();
    variables.forEach(
        (program, variable) ->
            lookups.append(
                "%1$s=$(tool \"${%1$s:-%2$s}\" %1$s) || exit\n"
                    .formatted(variable, program.replaceAll("[$`\"\\\\}']", "\\\\$0"))));
    String limit = result.signature().isHang() ? "timeout " + Words.seconds(timeout) + " " : "";
    Set<String> settings = portable.localSettings().keySet();
    return TEMPLATE.formatted(
        Words.clip(result.signature().describe().replaceAll("\\R", " "), 200),
        String.join(" or ", variables.values()),
        settings.isEmpty()
            ? ""
            : "# The reporter's build needed " + String.join(", ", settings) + ".\n",
        lookups,
        Command.quote(result.toolInput()) + (portable.files().isEmpty() ? "" : " files"),
        portable
            .command()
            .render(result.toolInput(), program -> limit + "\"$" + variables.get(program) + "\""));
  }

  /** The variable for each program. Of two versions of one tool, the second's is numbered. */
  static Map<String, String> variablesFor(Collection<String> programs) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String program : programs) {
      String variable = PortableCommand.variableFor(program);
      variables.putIfAbsent(
          program,
          variables.containsValue(variable) ? variable + "_" + (variables.size() + 1) : variable);
    }
    return variables;
  }
}
