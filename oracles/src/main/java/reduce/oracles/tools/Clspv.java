package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import reduce.oracles.spi.Sample;
import reduce.oracles.spi.Tool;

/** The compiler from OpenCL C and LLVM IR to Vulkan's SPIR-V. */
public final class Clspv implements Tool {
  private static final List<String> SOURCE_FLAGS =
      List.of(
          "",
          " -O0",
          " -cl-std=CL2.0 -inline-entry-points",
          " -cl-std=CL3.0 -inline-entry-points",
          " -cl-std=CLC++ -inline-entry-points");

  @Override
  public String name() {
    return "clspv";
  }

  @Override
  public List<String> commands(String program, Sample input) {
    List<String> flags =
        switch (input.format()) {
          case BITCODE, IR_TEXT ->
              List.of(input.triple().matches("spirv?64.*") ? " -arch=spir64 -x ir" : " -x ir");
          case OPENCL_C -> SOURCE_FLAGS;
          case OTHER_TEXT -> List.of();
        };
    String validation = SpirvVal.behind("--target-env vulkan1.0 out.spv");
    return flags.stream().map(each -> program + each + " @@ -o out.spv" + validation).toList();
  }

  @Override
  public Optional<String> tracker() {
    return Optional.of("https://github.com/google/clspv/issues");
  }

  @Override
  public boolean compilesSource() {
    return true;
  }
}
