package reduce.opencl.launched;

import java.util.List;
import java.util.Optional;
import reduce.opencl.edit.Source;
import reduce.opencl.launch.Launch;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;

/** A source, and a launch of one of its kernels. */
public record LaunchedKernel(Source source, Launch launch) {
  /** The kernel, if the parser finds it and its parameters are as many as the arguments. */
  Optional<FunctionDefinition> kernel() {
    return source
        .functions()
        .filter(function -> function.isKernel() && function.name().text().equals(launch.kernel()))
        .filter(function -> function.parameters().size() == launch.arguments().size())
        .findFirst();
  }

  List<Node> parameters() {
    return kernel().map(FunctionDefinition::parameters).orElse(List.of());
  }
}
