package reduce.oracles.compare;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;
import reduce.oracles.compare.Expectation.Element;
import reduce.oracles.device.Program;
import reduce.oracles.kernel.DeviceStage;

/** Writes a wrong result as a test for piglit's {@code cl-program-tester}. */
record PiglitTest(WrongResult result, String source) {
  private static final Set<Integer> LANES = Set.of(1, 2, 4, 8, 16);

  /** A local argument is given as a type, and this is the largest. */
  private static final int BYTES_OF_LONG16 = 128;

  /** The test, unless piglit cannot give the arguments or tell the right values from the wrong. */
  Optional<String> text() {
    Launch launch = result.launch();
    List<String> lines = new ArrayList<>(List.of("[config]", "name: wrong result"));
    lines.addAll(program());
    lines.add("kernel_name: " + launch.kernel());
    lines.add("dimensions: 3");
    lines.add("global_size: " + spaced(launch.global()));
    lines.add("local_size: " + spaced(launch.local()));
    lines.addAll(List.of("", "[test]", "name: " + launch.kernel()));
    List<String> outputs = new ArrayList<>();
    for (int at = 0; at < launch.arguments().size(); at++) {
      Optional<String> input = input(at);
      if (input.isEmpty()) {
        return Optional.empty();
      }
      lines.add("arg_in: " + at + " " + input.get());
      String start = "arg_out: " + at + " ";
      output(at).ifPresent(output -> outputs.add(start + output));
    }
    lines.addAll(outputs);
    String test = String.join("\n", lines) + "\n";
    return Optional.of(isOfModule() ? test : "/*!\n" + test + "!*/\n\n" + source)
        .filter(any -> !outputs.isEmpty());
  }

  private boolean isOfModule() {
    return result.files().stage().module().isPresent();
  }

  private List<String> program() {
    DeviceStage stage = result.files().stage();
    if (stage.module().isEmpty()) {
      List<String> options = result.suspect().program().options();
      return options.isEmpty()
          ? List.of()
          : List.of("build_options: " + spaced(options).replaceAll("[\\r\\n]", " "));
    }
    String module = stage.module().get().replaceAll("[\\r\\n]", " ");
    boolean isBitcode = result.suspect().program().form() == Program.Form.BITCODE;
    return List.of(
        "# To try another compiler, make " + module + " again with the command in the report.",
        isBitcode
            ? "program_binary_file: " + module
            : "# piglit loads no SPIR-V, so run this first: llvm-spirv -r %1$s -o %1$s.bc\nprogram_binary_file: %1$s.bc"
                .formatted(module),
        "build_options: -x spir -spir-std=1.2");
  }

  private Optional<String> input(int index) {
    Argument argument = typed(index);
    int count = argument.values().size();
    return switch (result.dispatch().arguments().get(index).kind()) {
      case BUFFER -> Optional.of(count == 0 ? "buffer char[1] NULL" : buffer(argument));
      case LOCAL -> Optional.of("long16 NULL").filter(any -> argument.size() <= BYTES_OF_LONG16);
      case VALUE ->
          Optional.of(argument.type() + (count == 1 ? "" : "" + count) + " " + valuesOf(argument))
              .filter(any -> LANES.contains(count));
    };
  }

  /** What is not compared keeps its actual value, since piglit checks a buffer as a whole. */
  private Optional<String> output(int index) {
    List<Element> elements = result.elementsOf(index);
    ScalarType type = typed(index).type();
    byte[] bytes = result.actual().get(index).clone();
    double ulps = 0;
    double wrongUlps = 0;
    for (Element element : elements.stream().filter(each -> !each.isFree()).toList()) {
      byte[] value =
          new Argument(element.type(), List.of(element.bits()), Argument.Role.INPUT).bytes();
      System.arraycopy(value, 0, bytes, element.offset(), value.length);
      double number = element.type().numberOf(element.bits());
      double unit = type == ScalarType.FLOAT ? Math.ulp((float) number) : Math.ulp(number);
      double scale = type.isFloating() ? unit : 1;
      ulps = Math.max(ulps, Math.ceil(element.tolerance() / scale));
      wrongUlps = Math.max(wrongUlps, element.distanceTo(element.in(result.actual())) / scale);
    }
    boolean tells =
        elements.stream().anyMatch(result::isWrong)
            && wrongUlps > ulps
            && (type.isFloating() ? ulps < Integer.MAX_VALUE : ulps == 0);
    String tolerance = type.isFloating() ? " tolerance " + (long) ulps + " ulp" : "";
    return Optional.of(buffer(Argument.of(type, bytes, Argument.Role.INPUT)) + tolerance)
        .filter(any -> tells);
  }

  /** Piglit takes any value for an infinity or a NaN, so those are given as bits. */
  private Argument typed(int index) {
    Argument argument = result.launch().arguments().get(index);
    ScalarType type = argument.type();
    boolean isFinite =
        argument.values().stream().allMatch(bits -> Double.isFinite(type.numberOf(bits)))
            && result.elementsOf(index).stream()
                .allMatch(each -> Double.isFinite(each.type().numberOf(each.bits())));
    return isFinite ? argument : argument.viewedAs(type.unsigned());
  }

  private static String buffer(Argument argument) {
    return "buffer %s[%d] %s"
        .formatted(argument.type(), argument.values().size(), valuesOf(argument));
  }

  private static String valuesOf(Argument argument) {
    return spaced(argument.values().stream().map(argument.type()::print).toList());
  }

  private static String spaced(List<?> items) {
    return items.stream().map(String::valueOf).collect(joining(" "));
  }
}
