package reduce.workflow.kinds.spirv;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.spirv.SpirvFiles;

/** The environments that SPIRV-Tools take after {@code --target-env}. */
final class Targets {
  private static final String LATEST = "1.6";
  private static final Pattern NAMED = Pattern.compile("--target-env[ =]([\\w.]+)");
  private static final Pattern KERNEL =
      Pattern.compile("(?m)^[ \\t]*OpMemoryModel +\\w+ +OpenCL\\b");

  /** The first Vulkan that takes each version, from 1.0 on. */
  private static final List<String> VULKAN =
      List.of(
          "vulkan1.0",
          "vulkan1.1",
          "vulkan1.1",
          "vulkan1.1",
          "vulkan1.1spv1.4",
          "vulkan1.2",
          "vulkan1.3");

  private Targets() {}

  static String versionOf(String text) {
    return SpirvFiles.version(text).filter(version -> version.matches("1\\.[0-6]")).orElse(LATEST);
  }

  /** Assembly with a header that states a version. */
  static String stating(String version, String text) {
    return "; Version: " + version + "\n" + text;
  }

  static boolean isKernel(String text) {
    return KERNEL.matcher(text).find();
  }

  /** The environment with no rules but those of the module's own version. */
  static String universal(String text) {
    return "spv" + versionOf(text);
  }

  /** Those that may pass a module, from the strictest down. OpenCL's are too strict to guess. */
  static List<String> toTry(Command command, String text) {
    Stream<String> vulkan =
        isKernel(text) ? Stream.empty() : Stream.of(VULKAN.get(versionOf(text).charAt(2) - '0'));
    Stream<String> named = namedIn(command.toString()).filter(target -> !target.startsWith("spv"));
    return Stream.of(named, vulkan, Stream.of(universal(text)))
        .flatMap(some -> some)
        .distinct()
        .toList();
  }

  /** The version that an assembler's stage writes, if it is told one. */
  static Optional<String> versionWrittenBy(Stage assembler) {
    return namedIn(assembler.render("")).findFirst().flatMap(Targets::versionFor);
  }

  private static Optional<String> versionFor(String target) {
    return target.contains("spv")
        ? Optional.of(target.substring(target.indexOf("spv") + "spv".length()))
        : Optional.of(VULKAN.lastIndexOf(target))
            .filter(minor -> minor >= 0)
            .map(minor -> "1." + minor);
  }

  private static Stream<String> namedIn(String line) {
    return NAMED.matcher(line).results().map(flag -> flag.group(1));
  }
}
