package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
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

  /** Each flag that turns a feature on, and what shows that some code uses the feature. */
  private static final Map<String, String> FEATURES =
      Map.of(
          "long-vector",
              "<(?:8|16) x |\\b(?:u?(?:char|short|int|long)|half|float|double)(?:8|16)\\b",
          "enable-printf", "printf",
          "cl-std|inline-entry-points", "addrspace\\(4\\)|generic\\b|sub_group|work_group_\\w+\\(",
          "cl-arm-.*", "arm_",
          "global-offset.*", "global_offset",
          "arch|physical-storage-buffers",
              "triple = \"spirv?64|inttoptr|ptrtoint|intptr_t|\\((?:u?long|size_t)\\)",
          "spv-version", "sub_group|icmp \\w+ ptr");

  private static final Pattern OWN_TRIPLE =
      Pattern.compile("|spir-unknown-unknown|spirv(?:32|64)-unknown-vulkan");

  private static final Pattern SPIRV_VERSION = Pattern.compile("-spv-version[= ]1\\.(\\d)");
  private static final Pattern WIDE = Pattern.compile("(?:^| )--?arch[= ]spirv?64");

  /** Builds since May 2026 call it spirv64, and still take this name. */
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
          case BITCODE, IR_TEXT -> takes(input) ? irFlags(input.triple()) : List.of();
          case OPENCL_C -> SOURCE_FLAGS;
          case OTHER_TEXT, SPIRV -> List.of();
        };
    String validation = SpirvVal.behind(builds, "--target-env vulkan1.0 out.spv");
    return flags.stream().map(each -> program + each + " @@ -o out.spv" + validation).toList();
  }

  private static List<String> irFlags(String triple) {
    return triple.matches("spirv?64.*")
        ? List.of(" -arch=spir64 -x ir", PHYSICAL + " -x ir")
        : List.of(" -x ir");
  }

  static boolean takes(Sample module) {
    String triple = LikelyTriple.of(module);
    return LikelyTriple.isSpir(triple) || isOwn(triple);
  }

  /** Whether IR with a triple, or with none, may come from its own front end. */
  static boolean isOwn(String triple) {
    return OWN_TRIPLE.matcher(triple).matches();
  }

  /** Of IR, it is made for what its own front end writes. */
  @Override
  public Fit fit(Sample input) {
    return !input.format().isIr() || isOwn(input.triple()) ? Fit.MEANT : Fit.DOUBTFUL;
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
  public boolean needs(String flag, List<String> arguments, String code) {
    return turnsOnFeatureOf(flag, code);
  }

  static boolean turnsOnFeatureOf(String flag, String code) {
    return FEATURES.entrySet().stream()
        .filter(feature -> flag.matches("--?(?:" + feature.getKey() + ")(?:=.*)?"))
        .anyMatch(feature -> Pattern.compile(feature.getValue()).matcher(code).find());
  }

  /** Its flags for layouts rely on features of the device, and each version on a later Vulkan. */
  @Override
  public List<String> validatorFlags(List<String> arguments) {
    Matcher version = SPIRV_VERSION.matcher(String.join(" ", arguments));
    String vulkan =
        switch (version.find() ? version.group(1) : "0") {
          case "0" -> "vulkan1.0";
          case "1", "2", "3" -> "vulkan1.1";
          case "4", "5" -> "vulkan1.2";
          default -> "vulkan1.3";
        };
    return arguments.stream().anyMatch(flag -> flag.matches("--?[\\w-]+-layout"))
        ? List.of("--target-env", vulkan, "--skip-block-layout")
        : List.of("--target-env", vulkan);
  }

  @Override
  public boolean isOptional(String flag) {
    return Tool.super.isOptional(flag) || Clang.TUNING.matcher(flag).matches();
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
    return isWide(arguments) ? "spir64" : "spir";
  }

  private static boolean leavesTargetOpen(List<String> arguments) {
    return arguments.stream().noneMatch(word -> word.matches("--?(?:arch|x)(?:=.*)?"));
  }

  private static boolean isWide(List<String> arguments) {
    return WIDE.matcher(String.join(" ", arguments)).find();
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
    List<Workaround> switches = new ArrayList<>();
    switches.add(
        Workaround.adding(Workaround.Cost.EXTENSION, List.of("-untyped-pointers"))
            .demanding("a device with VK_KHR_shader_untyped_pointers"));
    // The width of pointers may change only where the user has not chosen it, by a flag or in IR.
    if (isWide(arguments) || leavesTargetOpen(arguments)) {
      String flags = isWide(arguments) ? "-physical-storage-buffers" : PHYSICAL.strip();
      switches.add(
          Workaround.adding(Workaround.Cost.EXTENSION, List.of(flags.split(" ")))
              .demanding(
                  "a device with bufferDeviceAddress and shaderInt64, and a host that passes buffers by address"));
    }
    switches.add(Workaround.adding(Workaround.Cost.ONE_PASS, List.of("-inline-entry-points")));
    return Arguments.join(switches, Workaround.lowerLevels(arguments, true));
  }

  @Override
  public List<String> litSuffixes() {
    return List.of(".cl", ".ll");
  }

  @Override
  public Optional<String> outputSuffix(List<String> arguments) {
    return Optional.of(".spv");
  }

  @Override
  public Optional<String> litProgram(String program, List<String> arguments) {
    boolean takesTarget =
        builds.llvmOf(program) != LAST_WITH_ONE_TARGET && leavesTargetOpen(arguments);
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
