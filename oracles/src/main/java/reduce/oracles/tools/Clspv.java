package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;
import reduce.oracles.spi.Workaround;

/** The compiler from OpenCL C and LLVM IR to Vulkan's SPIR-V. */
public record Clspv(Builds builds) implements Tool {
  static final String TRACKER = "https://github.com/google/clspv/issues";

  /** The LLVM of the last builds that had no {@code -arch}. */
  private static final int LAST_WITH_ONE_TARGET = 14;

  /** Its front end refuses these in source without the flag, but nothing does in IR. */
  private static final Pattern LONG_VECTOR = Pattern.compile("<(?:8|16) x ");

  private static final Pattern OWN_MARKS =
      Pattern.compile(
          "(?m)^(?:@__spirv_WorkgroupSize = .*addrspace\\(8\\)|!clspv\\.|(?:declare [^@\\n]*)?@(?:_Z\\d+)?clspv\\.)");

  private static final Pattern PRINTF = Pattern.compile("(?<![@\\w])printf\\s*\\(");
  static final Pattern FEATURE =
      Pattern.compile(
          "--?(?:arch|cl-std|spv-version|inline-entry-points|long-vector|physical-storage-buffers|enable-.*|cl-arm-.*|global-offset|vulkan-memory-model)(?:=.*)?");
  private static final String OWN_TRIPLE = "spir-unknown-unknown";
  private static final String PHYSICAL = " -arch=spir64 -physical-storage-buffers";
  private static final List<String> SOURCE_FLAGS =
      List.of(
          "",
          " -O0",
          " -cl-std=CL2.0 -inline-entry-points",
          " -cl-std=CL3.0 -inline-entry-points",
          " -cl-std=CLC++ -inline-entry-points",
          " -long-vector",
          PHYSICAL);

  @Override
  public String name() {
    return "clspv";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    List<String> flags =
        switch (input.format()) {
          case BITCODE, IR_TEXT -> irFlags(input.triple());
          case OPENCL_C -> SOURCE_FLAGS;
          case OTHER_TEXT, SPIRV -> List.of();
        };
    String validation = SpirvVal.behind(builds, "--target-env vulkan1.0 out.spv");
    return flags.stream().map(each -> program + each + " @@ -o out.spv" + validation).toList();
  }

  private static List<String> irFlags(String triple) {
    if (triple.startsWith("spir64")) {
      return List.of(" -arch=spir64 -x ir", PHYSICAL + " -x ir");
    }
    return takes(triple) ? List.of(" -x ir") : List.of();
  }

  static boolean takes(String triple) {
    return triple.matches("|spir(?:64)?(?:-.*)?");
  }

  /** Of IR, it is made for what its own front end writes. */
  @Override
  public Fit fit(Sample input) {
    return !input.format().isIr() || input.triple().equals(OWN_TRIPLE) || input.triple().isEmpty()
        ? Fit.MEANT
        : Fit.DOUBTFUL;
  }

  @Override
  public List<String> flagsNeededBy(String source) {
    if (LONG_VECTOR.matcher(source).find()) {
      return List.of("-long-vector");
    }
    return PRINTF.matcher(source).find() ? List.of("-enable-printf") : List.of();
  }

  @Override
  public boolean isAuthorOf(String code) {
    return OWN_MARKS.matcher(code).find();
  }

  @Override
  public boolean enables(String flag) {
    return FEATURE.matcher(flag).matches();
  }

  @Override
  public Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
    return new ClspvPasses(stage).isolate();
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
  public String sourceTarget(List<String> arguments) {
    return arguments.contains("-arch=spir64") ? "spir64" : "spir";
  }

  @Override
  public boolean needsDefinitions() {
    return true;
  }

  @Override
  public boolean readsIrText() {
    return true;
  }

  @Override
  public List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    return Workaround.lowerLevels(arguments, true);
  }

  @Override
  public Optional<String> outputSuffix(List<String> arguments) {
    return Optional.of(".spv");
  }

  @Override
  public Optional<String> litProgram(String program, List<String> arguments) {
    boolean takesTarget =
        builds.llvmOf(program) != LAST_WITH_ONE_TARGET
            && arguments.stream().noneMatch(word -> word.matches("--?(?:arch|x)(?:=.*)?"));
    return takesTarget ? Optional.of("clspv %target") : Optional.empty();
  }

  @Override
  public List<String> litChecks(LitOutput output) {
    return output.file().endsWith(".spv") ? checksOfSpirv(output) : List.of();
  }

  static List<String> checksOfSpirv(LitOutput output) {
    return LitOutput.check(
        output
            .function()
            .filter(LitOutput.Function::isKernel)
            .map(kernel -> "OpEntryPoint GLCompute {{.*}} \"" + kernel.name() + "\"")
            .orElse("OpMemoryModel"),
        "spirv-dis -o %t2.spvasm " + output.file(),
        "FileCheck %s < %t2.spvasm");
  }
}
