package reduce.workflow.doctor;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.process.Programs;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.ToolInfo;
import reduce.oracles.tools.Toolbox;

/**
 * What a machine has and lacks.
 *
 * @param install the line that installs what Debian has of the missing; empty if there is none
 */
public record Checkup(List<Found> tools, List<Missing> missing, String install) {
  /** One build of a tool. What it lacks is empty. */
  public record Found(String program, String path, String version, String assembler) {}

  /**
   * Something that reduce would use.
   *
   * @param debianPackage empty if Debian has none
   */
  public record Missing(String what, String remedy, String debianPackage) {}

  private static final Map<String, String> PACKAGES =
      Map.of("llvm-spirv", "llvm-spirv-15", "spirv-val", "spirv-tools", "clang", "clang-15");

  /** Looks along {@code PATH}. */
  public static Checkup ofThisMachine() {
    List<ToolInfo> installed = Toolbox.installed();
    List<Found> tools = new ArrayList<>();
    List<Missing> missing = new ArrayList<>();
    for (ToolInfo tool : installed) {
      Optional<Path> assembler = LlvmFinder.assemblerFor(tool);
      tools.add(
          new Found(
              tool.program(),
              tool.path().toString(),
              tool.version().orElse(""),
              assembler.map(Path::toString).orElse("")));
      OptionalInt llvm = Toolbox.llvmOf(tool.path());
      if (assembler.isEmpty() && llvm.isPresent()) {
        missing.add(
            new Missing(
                "llvm-as " + llvm.getAsInt() + ", for " + tool.program(),
                "Install it, or name its folder with --llvm-bin.",
                "llvm-" + llvm.getAsInt()));
      }
    }
    for (Tool tool : Toolbox.plugIns()) {
      if (installed.stream().noneMatch(found -> found.name().equals(tool.name()))) {
        String debianPackage = PACKAGES.getOrDefault(tool.name(), "");
        String remedy =
            debianPackage.isEmpty()
                ? "Debian has no package: put your own build on PATH."
                : "It is needed only for its own failures.";
        missing.add(new Missing(tool.name(), remedy, debianPackage));
      }
    }
    if (LlvmFinder.all().isEmpty()) {
      missing.add(new Missing("llvm-as", "It reads bitcode, and verifies candidates.", "llvm-15"));
    }
    if (Programs.find("gdb").isEmpty()) {
      missing.add(new Missing("gdb", "It tells apart the crashes that print no stack.", "gdb"));
    }
    return new Checkup(tools, missing, installLine(missing));
  }

  private static String installLine(List<Missing> missing) {
    String packages =
        missing.stream()
            .map(Missing::debianPackage)
            .filter(name -> !name.isEmpty())
            .distinct()
            .collect(joining(" "));
    return packages.isEmpty() ? "" : "sudo apt-get install " + packages;
  }
}
