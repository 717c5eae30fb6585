package reduce.oracles.host;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.spi.Tool;
import reduce.shell.Stage;

/** The tools' plug-ins, and the builds of them that are installed. */
public record Toolbox(List<Tool> plugIns, Builds builds) {
  private static final Pattern MAJOR_IN_NAME = Pattern.compile("-(\\d{1,2})(?:\\.\\d+)?$");

  /** The plug-in for a program; for one that has none, a tool of which only the name is known. */
  public Tool toolOf(String program) {
    String file = new File(program).getName();
    for (Tool tool : plugIns) {
      if (isNamed(file, tool.name())
          || tool.aliases().stream().anyMatch(alias -> isNamed(file, alias))) {
        return tool;
      }
    }
    String name = MAJOR_IN_NAME.matcher(file).replaceFirst("");
    return () -> name;
  }

  /** The same for a stage, which may be the work of a device's driver. */
  public Tool toolOf(Stage stage) {
    return DeviceStage.of(stage).map(DeviceStage::driver).orElseGet(() -> toolOf(stage.program()));
  }

  private static boolean isNamed(String file, String name) {
    return file.startsWith(name) && file.matches(Pattern.quote(name) + Builds.SUFFIX);
  }

  /** Whether two programs are different tools of one project, and so are built together. */
  public boolean areSiblings(String one, String other) {
    Tool tool = toolOf(one);
    return !tool.equals(toolOf(other))
        && tool.tracker().isPresent()
        && tool.tracker().equals(toolOf(other).tracker());
  }

  public boolean knows(String program) {
    return plugIns.contains(toolOf(program));
  }

  /** Every build of every tool that has a plug-in. */
  public List<Path> installed() {
    return plugIns.stream().flatMap(tool -> builds.of(tool.name()).stream()).toList();
  }
}
