package reduce.oracles.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Argument.Role;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;

/**
 * The signature of a kernel, as clang has read it.
 *
 * @param requiredSize the size of a work-group that its attribute demands; or empty
 */
public record Kernel(String name, List<Parameter> parameters, List<Integer> requiredSize) {
  private static final Pattern DEFINITION =
      Pattern.compile("(?m)^define [^@\\n]*spir_kernel void @(\\w+)\\(.*");

  private static final Pattern ITEM = Pattern.compile("i32 (\\d+)|!\"([^\"]*)\"");

  /** The address spaces, in the order of their numbers. */
  public enum Space {
    PRIVATE,
    GLOBAL,
    CONSTANT,
    LOCAL
  }

  /**
   * Why a launch does not fit.
   *
   * @param argument the index of the one at fault; negative if none is
   */
  public record Misfit(int argument, String words) {}

  /**
   * One parameter.
   *
   * @param type that of the value, or of what it points to
   * @param layout of that type; empty if the kernel never looks into it
   */
  public record Parameter(
      String name, Space space, String type, Optional<Layout> layout, boolean isConst) {
    /** Its layout, or else that of plain bytes. */
    public Layout element() {
      return layout.orElse(Layout.of(ScalarType.UCHAR));
    }

    public boolean isBuffer() {
      return space == Space.GLOBAL || space == Space.CONSTANT;
    }

    public boolean isOutput() {
      return space == Space.GLOBAL && !isConst;
    }

    /** Whether a launch file has no way to give it a value. */
    public boolean isOpaque() {
      return type.matches("image\\w+_t|sampler_t|queue_t|pipe .*");
    }

    private Optional<String> misfitOf(Argument argument) {
      String misfit = null;
      if (argument.values().isEmpty() && !isBuffer()) {
        misfit = "is no buffer, so it cannot be null";
      } else if (argument.role() == Role.LOCAL && space != Space.LOCAL) {
        misfit = "is no local pointer, so it needs values";
      } else if (argument.role() == Role.DUMPED && !isBuffer()) {
        misfit = "is no buffer, so it cannot be dumped";
      } else if (space == Space.PRIVATE
          && layout.isPresent()
          && element().size() != argument.size()) {
        misfit = "has %d bytes, and not %d".formatted(element().size(), argument.size());
      }
      return Optional.ofNullable(misfit).map(words -> "the parameter `" + name + "` " + words);
    }
  }

  public static List<Kernel> allIn(String module) {
    return DEFINITION.matcher(module).results().map(found -> of(found, module)).toList();
  }

  /** The kernel that a launch names, if it fits that. */
  public static Kernel launchedBy(Launch launch, String module) throws NoComparison {
    Kernel kernel =
        allIn(module).stream()
            .filter(each -> each.name.equals(launch.kernel()))
            .findFirst()
            .orElseThrow(() -> NoComparison.because("there is no kernel " + launch.kernel()));
    Optional<Misfit> misfit = kernel.misfitOf(launch);
    if (misfit.isPresent()) {
      throw NoComparison.because("the launch does not fit: " + misfit.get().words());
    }
    return kernel;
  }

  public Optional<Misfit> misfitOf(Launch launch) {
    List<Argument> arguments = launch.arguments();
    for (int at = 0; at < Math.min(arguments.size(), parameters.size()); at++) {
      Optional<String> words = parameters.get(at).misfitOf(arguments.get(at));
      if (words.isPresent()) {
        return Optional.of(new Misfit(at, words.get()));
      }
    }
    if (arguments.size() != parameters.size()) {
      return Optional.of(
          new Misfit(
              Math.min(arguments.size() - 1, parameters.size()),
              "%s has %d parameters, and the launch has %d arguments"
                  .formatted(name, parameters.size(), arguments.size())));
    }
    return requiredSize.isEmpty() || requiredSize.equals(launch.local())
        ? Optional.empty()
        : Optional.of(new Misfit(-1, name + " requires work-groups of the size " + requiredSize));
  }

  private static Kernel of(MatchResult definition, String module) {
    List<List<String>> columns = new ArrayList<>();
    for (String column : List.of("name", "addr_space", "base_type", "type_qual")) {
      columns.add(metadata("kernel_arg_" + column, definition.group(), module));
    }
    List<Parameter> parameters =
        IntStream.range(0, columns.get(1).size())
            .mapToObj(
                at -> {
                  String type = columns.get(2).get(at).replaceFirst("\\*$", "");
                  return new Parameter(
                      columns.get(0).get(at),
                      Space.values()[Integer.parseInt(columns.get(1).get(at)) % 4],
                      columns.get(3).get(at).contains("pipe") ? "pipe " + type : type,
                      Layout.named(type, module),
                      columns.get(3).get(at).contains("const"));
                })
            .toList();
    return new Kernel(
        definition.group(1),
        parameters,
        metadata("reqd_work_group_size", definition.group(), module).stream()
            .map(Integer::valueOf)
            .toList());
  }

  private static List<String> metadata(String kind, String definition, String module) {
    return Pattern.compile("!" + kind + " (!\\d+)")
        .matcher(definition)
        .results()
        .flatMap(id -> Pattern.compile("(?m)^" + id.group(1) + " = .*").matcher(module).results())
        .flatMap(node -> ITEM.matcher(node.group()).results())
        .map(item -> item.group(item.group(1) == null ? 2 : 1))
        .toList();
  }
}
