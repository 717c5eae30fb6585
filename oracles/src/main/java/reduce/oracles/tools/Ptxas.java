package reduce.oracles.tools;

import java.util.List;
import reduce.oracles.spi.Tool;

/** NVIDIA's assembler. What it rejects is the fault of the compiler that wrote the PTX. */
public record Ptxas() implements Tool {
  @Override
  public String name() {
    return "ptxas";
  }

  @Override
  public boolean isValidator() {
    return true;
  }

  @Override
  public boolean needs(String flag, List<String> arguments, String code) {
    return flag.matches("(?:-arch|--gpu-name|-c|--compile-only)(?:=.*)?");
  }
}
