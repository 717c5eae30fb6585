package reduce.opencl.launched;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import reduce.opencl.edit.Source;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Argument.Role;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Type;

/** Repair: the arguments follow their parameters, as those are dropped, added and retyped. */
record ArgumentRepair(List<Node> parameters, Launch launch) {
  /** A new pointer gets so many elements, which leaves room for a small index. */
  private static final int NEW_ELEMENTS = 4;

  /** The edited source with a launch that fits it; empty if it has lost the kernel. */
  static Optional<LaunchedKernel> of(LaunchedKernel before, Source after) {
    FunctionDefinition old = before.kernel().orElse(null);
    if (old == null) {
      return Optional.of(new LaunchedKernel(after, before.launch()));
    }
    ArgumentRepair repair = new ArgumentRepair(old.parameters(), before.launch());
    return after
        .functions()
        .filter(function -> function.isKernel() && isSame(function.name(), old.name()))
        .findFirst()
        .flatMap(repair::launchOf)
        .map(launch -> new LaunchedKernel(after, launch));
  }

  /** A name keeps its token when it is respelt, and its spelling when a macro is expanded. */
  private static boolean isSame(Node name, Node other) {
    return name.id().equals(other.id()) || name.text().equals(other.text());
  }

  private Optional<Launch> launchOf(FunctionDefinition kernel) {
    List<Argument> arguments = new ArrayList<>();
    for (Node parameter : kernel.parameters()) {
      Optional<Node> name = Declarations.name(parameter.last());
      Optional<Argument> argument =
          find(parameter, old -> name.filter(own -> own.id().equals(old.id())).isPresent())
              .or(() -> find(parameter, old -> name.filter(own -> isSame(own, old)).isPresent()))
              .or(() -> newArgument(parameter.type()));
      if (argument.isEmpty()) {
        return Optional.empty();
      }
      arguments.add(argument.get());
    }
    return Optional.of(
        new Launch(kernel.name().text(), launch.global(), launch.local(), arguments));
  }

  private Optional<Argument> find(Node parameter, Predicate<Node> isItsName) {
    return IntStream.range(0, parameters.size())
        .filter(at -> Declarations.name(parameters.get(at).last()).filter(isItsName).isPresent())
        .mapToObj(
            at -> retyped(launch.arguments().get(at), parameters.get(at).type(), parameter.type()))
        .findFirst();
  }

  /** The values stay what they were as numbers. The bytes of a struct stay as they are. */
  private static Argument retyped(Argument old, Type from, Type to) {
    ScalarType type = scalarOf(to).orElse(null);
    if (type == null || old.values().isEmpty()) {
      return old;
    }
    Argument typed = old.viewedAs(scalarOf(from).orElse(type));
    int lanes = lanesOf(to);
    int oldLanes = scalarOf(from).isPresent() ? lanesOf(from) : lanes;
    int elements = to.isAddress() ? Math.max(1, typed.values().size() / oldLanes) : 1;
    List<Long> values =
        IntStream.range(0, elements * lanes)
            .map(at -> at / lanes * oldLanes + at % lanes % oldLanes)
            .mapToObj(at -> typed.values().get(at % typed.values().size()))
            .map(bits -> type.cast(typed.type(), bits))
            .toList();
    boolean keepsRole = to.isAddress() && from.target().space().equals(to.target().space());
    return new Argument(type, values, keepsRole ? old.role() : roleOf(to));
  }

  private static Optional<Argument> newArgument(Type type) {
    int count = lanesOf(type) * (type.isAddress() ? NEW_ELEMENTS : 1);
    return scalarOf(type)
        .map(
            scalar -> new Argument(scalar, Collections.nCopies(count, scalar.of(1)), roleOf(type)));
  }

  static Role roleOf(Type parameter) {
    return switch (parameter.isAddress() ? parameter.target().space() : "") {
      case "global" -> Role.DUMPED;
      case "local" -> Role.LOCAL;
      default -> Role.INPUT;
    };
  }

  static Optional<ScalarType> scalarOf(Type parameter) {
    Type value = parameter.isAddress() ? parameter.target() : parameter;
    return ScalarType.named(value.element().name()).filter(any -> value.isArithmetic());
  }

  /** A vector of three takes the room of four. */
  static int lanesOf(Type parameter) {
    int lanes = (parameter.isAddress() ? parameter.target() : parameter).lanes();
    return lanes == 3 ? 4 : lanes;
  }
}
