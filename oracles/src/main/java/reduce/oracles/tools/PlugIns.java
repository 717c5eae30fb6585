package reduce.oracles.tools;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.Tool;

/** The tools that reduce knows. */
public final class PlugIns {
  private PlugIns() {}

  /** The built-in tools and those on the class path, which replace any of the same name. */
  public static List<Tool> all(Builds builds) {
    Map<String, Tool> byName = new LinkedHashMap<>();
    Stream.concat(
            Stream.of(
                new LlvmSpirv(builds),
                new Clspv(builds),
                new Clang(builds),
                new SpirvVal(builds),
                new Llc(builds),
                new Opt(builds),
                new ClspvOpt(),
                new SpirvOpt(builds),
                new Glslang(builds),
                new SpirvCross(),
                new Ptxas()),
            usersOwn().stream())
        .forEach(tool -> byName.put(tool.name(), tool));
    return List.copyOf(byName.values());
  }

  public static List<Tool> usersOwn() {
    try {
      return ServiceLoader.load(Tool.class).stream().map(ServiceLoader.Provider::get).toList();
    } catch (ServiceConfigurationError e) {
      throw UserError.badInput("a plug-in in REDUCE_PLUGINS cannot be loaded: " + e.getMessage());
    }
  }
}
