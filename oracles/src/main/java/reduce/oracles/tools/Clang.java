package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.Optimiser;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;

/** The OpenCL C compiler, with the translator of its own version behind it, or its own back end. */
public record Clang(Builds builds) implements Tool {
  static final String TRACKER = "https://github.com/llvm/llvm-project/issues";

  private static final List<String> FOR_LLVM = List.of("-mllvm");
  private static final Map<String, String> PASS_SWITCHES =
      Map.of(
          "loopvectorize", "-fno-vectorize",
          "slpvectorizer", "-fno-slp-vectorize",
          "loopunroll", "-fno-unroll-loops",
          "loopunrollfull", "-fno-unroll-loops",
          "loopfullunroll", "-fno-unroll-loops",
          "inline", "-fno-inline",
          "inliner", "-fno-inline");

  /** Flags that let the compiler take liberties. The program is as right without them. */
  static final Pattern TUNING =
      Pattern.compile(
          "--?cl-(?:fast-relaxed-math|mad-enable|unsafe-math-optimizations|finite-math-only|no-signed-zeros|native-math)"
              + "|-f(?:fast-math|vectorize|slp-vectorize|unroll-loops|inline-functions)");

  private static final Map<String, String> LANGUAGES =
      Map.of(".c", "c", ".i", "c", ".clcpp", "clcpp", ".cu", "cuda", ".hip", "hip");

  /** Its clang makes opaque pointers, and its translator cannot read them. */
  private static final int TYPED_POINTERS_ON_REQUEST = 15;

  @Override
  public String name() {
    return "clang";
  }

  @Override
  public List<String> aliases() {
    return List.of("clang++", "clang-dxc");
  }

  @Override
  public List<String> commands(String program, Sample input) {
    if (input.format() != Sample.Format.OPENCL_C) {
      return List.of();
    }
    List<String> routes = routes(builds.llvmOf(program));
    List<String> commands = new ArrayList<>();
    for (String standard : List.of("CL1.2", "CL2.0", "CL3.0", "clc++")) {
      for (String level : List.of("-O2", "-O0")) {
        for (String route : routes) {
          commands.add(program + " -c -cl-std=" + standard + " " + level + " " + route);
        }
      }
    }
    return commands;
  }

  /** The ends of the commands that lead to SPIR-V; or, if none does, to IR. */
  private List<String> routes(int version) {
    String pointers = version == TYPED_POINTERS_ON_REQUEST ? " -Xclang -no-opaque-pointers" : "";
    String toIr = "-target spir64 -emit-llvm" + pointers + " @@ -o t.bc";
    LlvmSpirv translator = new LlvmSpirv(builds);
    List<String> routes = new ArrayList<>();
    builds.of(translator.name()).stream()
        .filter(build -> builds.llvmOf(build).orElse(0) == version)
        .findFirst()
        .map(build -> translator.translations(build.toFile().getName(), "t.bc").get(0))
        .ifPresent(rest -> routes.add(toIr + " && " + rest));
    if (version >= Llc.SPIRV_BACK_END) {
      routes.add("--target=spirv64 @@ -o out.spv" + SpirvVal.behind(builds, "out.spv"));
    }
    return routes.isEmpty() ? List.of(toIr) : routes;
  }

  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    return flag.matches("--?(?:target|cl-std|std|mcpu|nogpulib)(?:=.*)?");
  }

  @Override
  public boolean isOptional(String flag) {
    return Tool.super.isOptional(flag) || TUNING.matcher(flag).matches();
  }

  @Override
  public Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
    return new LlvmPasses(stage).ofClang();
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of(TRACKER);
  }

  @Override
  public boolean compilesSource() {
    return true;
  }

  @Override
  public Optional<String> debianPackage() {
    return Optional.of("clang-15");
  }

  @Override
  public boolean isClangDriver(List<String> arguments) {
    return !arguments.contains("-cc1");
  }

  @Override
  public Optional<Optimiser> optimiser(List<String> arguments) {
    return Optional.of(
        new Optimiser(
            FOR_LLVM,
            isClangDriver(arguments) ? List.of("-fno-discard-value-names") : List.of(),
            arguments.stream().noneMatch(word -> word.startsWith("-emit-llvm"))));
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    return Arguments.join(
        LlvmWorkarounds.without(passes, builds.llvmOf(program), PASS_SWITCHES, FOR_LLVM),
        Workaround.lowerLevels(arguments, true));
  }

  @Override
  public String outputFlag(List<String> arguments) {
    return isForHlsl(arguments) ? "-Fo" : "-o";
  }

  /** Only the driver for HLSL has profiles, such as {@code -T cs_6_0}. */
  private static boolean isForHlsl(List<String> arguments) {
    return arguments.stream().anyMatch(word -> word.matches("(?:[-/]T)?(?:[a-z]s|lib)_6_\\w"));
  }

  /** LLVM's lit refuses a bare clang. */
  @Override
  public Optional<String> litProgram(String program, List<String> arguments) {
    return Optional.of(
        program.contains("clang++")
            ? "%clangxx"
            : program.contains("-dxc") ? "%clang_dxc" : "%clang");
  }

  @Override
  public List<String> litSuffixes() {
    return List.of(
        ".cpp", ".c", ".i", ".cl", ".clcpp", ".cu", ".hip", ".hlsl", ".ll", ".m", ".mm", ".s");
  }

  @Override
  public List<String> flagsForSuffix(String suffix) {
    return List.of("-x", LANGUAGES.getOrDefault(suffix, "c++"));
  }

  @Override
  public List<String> litFeatures(List<String> words, String code) {
    return words.stream().anyMatch(word -> word.matches("-emit-llvm.*|-fsyntax-only"))
        ? List.of()
        : LlvmTool.registeredTarget(words, code).stream().toList();
  }
}
