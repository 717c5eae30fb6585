package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import reduce.oracles.process.Programs;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** The OpenCL C compiler, with the translator of its own version behind it if that is installed. */
public final class Clang implements Tool {
  /** Its clang makes opaque pointers, and its translator cannot read them. */
  private static final int TYPED_POINTERS_ON_REQUEST = 15;

  @Override
  public String name() {
    return "clang";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    if (input.format() != Sample.Format.OPENCL_C) {
      return List.of();
    }
    OptionalInt version = Programs.find(program).map(Toolbox::llvmOf).orElse(OptionalInt.empty());
    String rest =
        Toolbox.buildsOf(new LlvmSpirv()).stream()
            .filter(translator -> Toolbox.llvmOf(translator).equals(version))
            .findFirst()
            .map(
                translator ->
                    " && " + LlvmSpirv.translations(translator.toFile().getName(), "t.bc").get(0))
            .orElse("");
    String pointers =
        version.orElse(0) == TYPED_POINTERS_ON_REQUEST ? " -Xclang -no-opaque-pointers" : "";
    List<String> commands = new ArrayList<>();
    for (String standard : List.of("CL1.2", "CL2.0", "CL3.0", "clc++")) {
      for (String level : List.of("-O2", "-O0")) {
        commands.add(
            "%s -c -target spir64 -cl-std=%s %s -emit-llvm%s @@ -o t.bc%s"
                .formatted(program, standard, level, pointers, rest));
      }
    }
    return commands;
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/llvm/llvm-project/issues");
  }

  @Override
  public boolean compilesSource() {
    return true;
  }
}
