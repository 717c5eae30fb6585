package reduce.oracles.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.process.Forking;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * A clang, with the flags of a command that say how its source is to be read.
 *
 * @param words the program and those flags
 */
public record FrontEnd(List<String> words) {
  public static final String OPENCL = "cl";

  private static final Pattern WITH_VALUE =
      Pattern.compile("-(?:[DUIx]|include|isystem|target|Xclang)");
  private static final Pattern LANGUAGE_FLAG =
      Pattern.compile(
          "-(?:[DUI].+|O.?|-?std=.*|-?cl-(?:std=.*|ext=.*|no-stdinc|fast-relaxed-math|single-precision-constant)|-target=.*|mcpu=.*|nogpulib|f(?:no-)?blocks)");
  private static final List<String> WITHOUT_GPU_SDK =
      Stream.concat(
              Stream.of("-nogpuinc", "-nogpulib", "--cuda-host-only"),
              Stream.of("global", "device", "host", "shared", "constant")
                  .map("-D__%1$s__=__attribute__((%1$s))"::formatted))
          .toList();
  private static final String HLSL_LIBRARY = "dxil-pc-shadermodel6.6-library";
  private static final String FLAT = "flat.txt";

  /**
   * The command's own clang, or else the newest on {@code PATH}.
   *
   * @param reader the stage that reads the source
   * @param language what {@code -x} calls the source's language
   */
  public static Optional<FrontEnd> of(Stage reader, String language, Toolbox toolbox) {
    List<String> words = new ArrayList<>();
    if (isDriver(reader, toolbox)) {
      words.add(reader.program());
    } else {
      Builds builds = toolbox.builds();
      Optional<Path> newest =
          builds.of("clang").stream()
              .max(Comparator.comparingInt(clang -> builds.llvmOf(clang).orElse(0)));
      if (newest.isEmpty()) {
        return Optional.empty();
      }
      words.add(newest.get().toString());
      words.addAll(flagsFor(language, newest.get(), reader, toolbox));
      words.addAll(List.of("-x", language));
    }
    List<String> arguments = reader.arguments();
    for (int at = 0; at < arguments.size(); at++) {
      String word = arguments.get(at);
      if (WITH_VALUE.matcher(word).matches() && at + 1 < arguments.size()) {
        words.addAll(arguments.subList(at, ++at + 1));
      } else if (LANGUAGE_FLAG.matcher(word).matches()) {
        words.add(word.replaceFirst("^--cl-", "-cl-"));
      }
    }
    return Optional.of(new FrontEnd(List.copyOf(words)));
  }

  private static List<String> flagsFor(String language, Path clang, Stage reader, Toolbox toolbox) {
    return switch (language) {
      case OPENCL ->
          List.of("-target", toolbox.toolOf(reader.program()).sourceTarget(reader.arguments()));
      case "cuda", "hip" -> WITHOUT_GPU_SDK;
      case "hlsl" ->
          hasHlslHeader(clang, toolbox.builds())
              ? List.of("-target", HLSL_LIBRARY)
              : List.of("-target", HLSL_LIBRARY, "-nostdinc");
      default -> List.of();
    };
  }

  /** Distributions leave it out. */
  private static boolean hasHlslHeader(Path clang, Builds builds) {
    String header = "../lib/clang/%d/include/hlsl.h".formatted(builds.llvmOf(clang).orElse(0));
    return Files.exists(Programs.real(clang).resolveSibling(header));
  }

  public static boolean isDriver(Stage stage, Toolbox toolbox) {
    return toolbox.toolOf(stage.program()).isClangDriver(stage.arguments());
  }

  /**
   * The source with its includes and macros expanded, but not those of OpenCL's own headers. It has
   * line markers.
   */
  public Optional<byte[]> preprocess(TestRunner runner, TestCase source)
      throws InterruptedException {
    return runner.produce(
        source.with(with(List.of("-E", "-cl-no-stdinc", "-o", FLAT))), FLAT, Limits.NONE);
  }

  FrontEnd plus(List<String> flags) {
    return new FrontEnd(Stage.of(words).plus(flags).words());
  }

  /** Checks the source, and makes nothing. */
  Run check(TestRunner runner, TestCase source, Limits limits, Forking forking)
      throws InterruptedException {
    return runner.run(source.with(with(List.of("-fsyntax-only"))), limits, forking).run();
  }

  private Command with(List<String> action) {
    return new Command(List.of(Stage.of(words).plus(action).plus(List.of(Command.INPUT))));
  }
}
