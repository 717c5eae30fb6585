package reduce.oracles.compare;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.ScalarType;
import reduce.oracles.compare.Expectation.Element;
import reduce.oracles.device.Bindings;
import reduce.oracles.device.Dispatch;
import reduce.oracles.kernel.DeviceStage;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.spirv.grammar.Op;

/**
 * Writes a wrong result as a script for Amber. That compiles the kernel with its own clspv where it
 * can, so that a fix makes it succeed. Otherwise it runs the module that the command writes.
 */
final class AmberScript {
  /** What Amber binds by itself in a kernel that it compiles. */
  private static final String KNOWN_REFLECTION =
      "Kernel|Argument(?:Info|StorageBuffer|Uniform|Pod.*)|SpecConstant.*|Property.*";

  /** Amber hangs on a second feature of one group, so each group has at most one. */
  private static final List<Map.Entry<String, String>> FEATURES =
      List.of(
          Map.entry("Int16", "shaderInt16"),
          Map.entry("Int64", "shaderInt64"),
          Map.entry("Float64", "shaderFloat64"),
          Map.entry("Int8", "Float16Int8Features.shaderInt8"),
          Map.entry("StorageBuffer16BitAccess", "Storage16BitFeatures.storageBuffer16BitAccess"),
          Map.entry("StorageBuffer8BitAccess", "Storage8BitFeatures.storageBuffer8BitAccess"));

  private static final Map<Integer, ScalarType> BY_SIZE =
      Map.of(1, ScalarType.UCHAR, 2, ScalarType.USHORT, 4, ScalarType.UINT, 8, ScalarType.ULONG);

  private final WrongResult result;
  private final String source;
  private final Bindings bindings;
  private final List<Stage> stages;
  private final List<String> buffers = new ArrayList<>();
  private final List<String> pipeline = new ArrayList<>();

  AmberScript(WrongResult result, String source) {
    this.result = result;
    this.source = source;
    this.bindings = Bindings.of(result.suspect().program().code(), result.dispatch());
    this.stages =
        DeviceStage.compilerOf(result.files().command()).map(Command::stages).orElse(List.of());
  }

  /** The script, unless Amber cannot bind the arguments or check a wrong value. */
  Optional<String> text() {
    boolean compiles = canCompile();
    List<String> expectations = new ArrayList<>();
    for (int index : bindings.buffers().keySet().stream().sorted().toList()) {
      buffers.add(buffer("arg" + index, typed(index)));
      expectations.addAll(expectationsOf(index));
    }
    if (compiles) {
      bindByNumber();
    } else {
      bindBySlot();
    }
    ModuleFormat format = ModuleFormat.of(result.suspect().program().code()).orElseThrow();
    int minor = format.minorVersion();
    String flags = minor == 0 ? "" : " -t spv1." + minor + " -v " + format.vulkanVersion();
    Stream<String> lines =
        Stream.of(
                Stream.of("#!amber", "# Run with: amber -d" + flags + " " + ComparisonFiles.AMBER),
                features(),
                Stream.of("", shader(compiles), ""),
                buffers.stream(),
                Stream.of("", "PIPELINE compute pipeline", "  " + attachment()),
                pipeline.stream().map(line -> "  " + line),
                Stream.of("END", "", "RUN pipeline " + spaced(bindings.groups().stream()), ""),
                expectations.stream())
            .flatMap(part -> part);
    boolean tells =
        bindings.buffers().keySet().stream()
            .anyMatch(
                index ->
                    result.elementsOf(index).stream()
                        .anyMatch(element -> result.isWrong(element) && canCheck(element)));
    return Optional.of(lines.collect(joining("\n", "", "\n")))
        .filter(any -> tells && !bindings.hasPhysicalPointers());
  }

  /** Amber runs clspv and then spirv-opt, and its shader ends at the first END. */
  private boolean canCompile() {
    return !stages.isEmpty()
        && isRunOf("clspv", stages.get(0))
        && stages.stream().skip(1).allMatch(stage -> isRunOf("spirv-(?:opt|val)", stage))
        && stages.stream().flatMap(this::flagsOf).allMatch(flag -> flag.matches("-[\\w=.+-]+"))
        && !source.contains("END")
        && bindings.reflection().stream().allMatch(name -> name.matches(KNOWN_REFLECTION))
        && values().allMatch(index -> BY_SIZE.containsKey(typed(index).size()));
  }

  private static boolean isRunOf(String tool, Stage stage) {
    return stage.program().matches("(?:.*/)?" + tool + "(?:-[\\d.]+)?");
  }

  private Stream<String> flagsOf(Stage stage) {
    List<String> files =
        Stream.concat(
                Stream.of(result.files().stage().source()),
                stages.stream().flatMap(each -> each.outputs().stream()))
            .toList();
    return DeviceStage.joined(stage.withoutOutput().arguments()).stream()
        .filter(word -> !files.contains(word) && !word.startsWith("-I"));
  }

  private IntStream values() {
    List<Dispatch.Argument> arguments = result.dispatch().arguments();
    return IntStream.range(0, arguments.size())
        .filter(index -> arguments.get(index).kind() == Dispatch.Kind.VALUE);
  }

  private String shader(boolean compiles) {
    return compiles
        ? "SHADER compute shader OPENCL-C\n" + source.stripTrailing() + "\nEND"
        : "SHADER compute shader SPIRV-BIN FILE " + result.files().stage().module().orElseThrow();
  }

  private Stream<String> features() {
    Set<String> declared =
        Set.copyOf(
            bindings.module().globals(Op.CAPABILITY).stream()
                .map(capability -> capability.operand(0).name())
                .toList());
    return FEATURES.stream()
        .filter(feature -> declared.contains(feature.getKey()))
        .map(feature -> "DEVICE_FEATURE " + feature.getValue());
  }

  private String attachment() {
    return bindings.specConstants().entrySet().stream()
        .map(constant -> " SPECIALIZE " + constant.getKey() + " AS uint32 " + constant.getValue())
        .collect(joining("", "ATTACH shader ENTRY_POINT " + result.launch().kernel(), ""));
  }

  private void bindByNumber() {
    section("COMPILE_OPTIONS", flagsOf(stages.get(0)));
    section(
        "SHADER_OPTIMIZATION",
        stages.stream().filter(stage -> isRunOf("spirv-opt", stage)).flatMap(this::flagsOf));
    for (int index : bindings.buffers().keySet().stream().sorted().toList()) {
      pipeline.add("BIND BUFFER arg%1$d KERNEL ARG_NUMBER %1$d".formatted(index));
    }
    for (int index : values().toArray()) {
      Argument value = typed(index);
      Argument scalar =
          value.values().size() == 1
              ? value
              : value.viewedAs(BY_SIZE.getOrDefault(value.size(), value.type()));
      pipeline.add(
          "SET KERNEL ARG_NUMBER %d AS %s %s"
              .formatted(index, nameOf(scalar.type()), valuesOf(scalar)));
    }
  }

  private void section(String name, Stream<String> flags) {
    String line = spaced(flags);
    if (!line.isEmpty()) {
      pipeline.addAll(List.of(name + " shader", "  " + line, "END"));
    }
  }

  private void bindBySlot() {
    bindings
        .descriptors()
        .forEach(
            (slot, descriptor) ->
                pipeline.add(
                    "BIND BUFFER %s AS %s DESCRIPTOR_SET %d BINDING %d"
                        .formatted(
                            nameOf(descriptor.block()),
                            descriptor.isUniform() ? "uniform" : "storage",
                            slot.set(),
                            slot.binding())));
    if (bindings.pushConstants().bytes().length > 0) {
      pipeline.add("BIND BUFFER " + nameOf(bindings.pushConstants()) + " AS push_constant");
    }
  }

  /** The name of an argument's buffer, or else of a new one with the block's bytes. */
  private String nameOf(Bindings.Block block) {
    for (Map.Entry<Integer, Bindings.Block> argument : bindings.buffers().entrySet()) {
      if (argument.getValue().equals(block)) {
        return "arg" + argument.getKey();
      }
    }
    String name = "block" + buffers.size();
    byte[] words = Arrays.copyOf(block.bytes(), (block.bytes().length + 3) / 4 * 4);
    buffers.add(buffer(name, Argument.of(ScalarType.UINT, words, Argument.Role.INPUT)));
    return name;
  }

  private List<String> expectationsOf(int index) {
    ScalarType type = typed(index).type();
    List<String> lines = new ArrayList<>();
    int end = -1;
    for (Element element : result.elementsOf(index).stream().filter(this::canCheck).toList()) {
      String values =
          valuesOf(
              new Argument(element.type(), List.of(element.bits()), Argument.Role.INPUT)
                  .viewedAs(type));
      if (element.offset() == end && element.tolerance() == 0) {
        lines.set(lines.size() - 1, lines.get(lines.size() - 1) + " " + values);
      } else {
        String tolerance = element.tolerance() == 0 ? "" : " TOLERANCE " + element.tolerance();
        lines.add(
            "EXPECT arg%d IDX %d%s EQ %s".formatted(index, element.offset(), tolerance, values));
      }
      end = element.tolerance() == 0 ? element.offset() + element.type().bytes() : -1;
    }
    return lines;
  }

  /** A float that is given as bits must have just one right value. */
  private boolean canCheck(Element element) {
    double number = element.type().numberOf(element.bits());
    return !element.isFree()
        && (typed(element.argument()).type() == element.type()
            || (element.tolerance() == 0 && !Double.isNaN(number)));
  }

  /** Amber has no infinity, and a buffer has one type. */
  private Argument typed(int index) {
    Argument argument = result.launch().arguments().get(index);
    ScalarType type = argument.type();
    boolean isPlain =
        argument.values().stream().allMatch(bits -> Double.isFinite(type.numberOf(bits)))
            && result.elementsOf(index).stream()
                .allMatch(
                    each -> each.type() == type && Double.isFinite(type.numberOf(each.bits())));
    return isPlain ? argument : argument.viewedAs(ScalarType.UCHAR);
  }

  private static String buffer(String name, Argument argument) {
    return "BUFFER %s DATA_TYPE %s DATA %s END"
        .formatted(name, nameOf(argument.type()), valuesOf(argument));
  }

  private static String nameOf(ScalarType type) {
    return type.isFloating()
        ? type.toString()
        : (type.isSigned() ? "int" : "uint") + Byte.SIZE * type.bytes();
  }

  /** Amber takes a number with no point for an integer, and compares floats as doubles. */
  private static String valuesOf(Argument argument) {
    ScalarType type = argument.type();
    return spaced(
        argument.values().stream()
            .map(
                bits ->
                    type.isFloating() ? String.valueOf(type.numberOf(bits)) : type.print(bits)));
  }

  private static String spaced(Stream<?> items) {
    return items.map(String::valueOf).collect(joining(" "));
  }
}
