package reduce.opencl.launched;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.launch.Argument;
import reduce.opencl.syntax.Constants;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/** Cuts a buffer short, or keeps only the elements that constant indices name. */
record ShrinkBuffers() implements Pass<LaunchedKernel, Change> {
  @Override
  public Stream<Edit<Change>> edits(LaunchedKernel kernel) {
    List<Node> parameters = kernel.parameters();
    return IntStream.range(0, parameters.size())
        .filter(index -> parameters.get(index).type().isAddress())
        .boxed()
        .flatMap(index -> editsOf(parameters.get(index), index, kernel));
  }

  private static Stream<Edit<Change>> editsOf(Node parameter, int index, LaunchedKernel kernel) {
    int lanes = ArgumentRepair.lanesOf(parameter.type());
    int count = kernel.launch().arguments().get(index).values().size() / lanes;
    Stream<Edit<Change>> cuts =
        IntStream.of(1, count / 8, count / 2, count - count / 4, count - 1)
            .filter(kept -> kept > 0 && kept < count)
            .distinct()
            .boxed()
            .flatMap(
                kept ->
                    Stream.of(
                        cut(parameter, index, "first " + kept, 0, kept * lanes),
                        cut(
                            parameter,
                            index,
                            "last " + kept,
                            (count - kept) * lanes,
                            count * lanes)))
            .filter(edit -> count <= SimplifyValues.FEW || edit.variant().startsWith("first"));
    return Stream.concat(
        Declarations.symbol(parameter.last()).stream()
            .filter(any -> ArgumentRepair.scalarOf(parameter.type()).isPresent())
            .flatMap(buffer -> compact(parameter, buffer, index, lanes, count)),
        cuts);
  }

  private static Edit<Change> cut(Node parameter, int index, String variant, int from, int to) {
    UnaryOperator<Argument> cut = old -> old.with(old.values().subList(from, to));
    return new Edit<>(
        SimplifyValues.nodeOf(parameter), variant, 0.5, Change.ofArgument(index, List.of(), cut));
  }

  private static Stream<Edit<Change>> compact(
      Node parameter, Symbol buffer, int index, int lanes, int count) {
    List<Node> accesses = buffer.uses().stream().map(Node::parent).toList();
    TreeSet<Long> used = new TreeSet<>(accesses.stream().map(ShrinkBuffers::indexOf).toList());
    if (used.isEmpty() || used.first() < 0 || used.last() >= count || used.size() == count) {
      return Stream.empty();
    }
    List<Splice> splices = new ArrayList<>();
    for (Node access : accesses) {
      if (access.is(NodeKind.INDEX)) {
        splices.add(Splice.replace(access.last(), "" + used.headSet(indexOf(access)).size()));
      }
    }
    UnaryOperator<Argument> compact =
        old ->
            old.with(
                used.stream()
                    .flatMap(element -> old.values().stream().skip(element * lanes).limit(lanes))
                    .toList());
    return Stream.of(
        new Edit<>(
            SimplifyValues.nodeOf(parameter),
            "only " + used,
            0.1,
            Change.ofArgument(index, splices, compact)));
  }

  /** The element that an expression reads or writes; negative if that is not known. */
  private static long indexOf(Node access) {
    if (access.is(NodeKind.PREFIX, "*")) {
      return 0;
    }
    boolean isKnown =
        access.is(NodeKind.INDEX)
            && Constants.isConstant(access.last())
            && !access.parent().is(NodeKind.PREFIX, "&");
    return isKnown ? Constants.value(access.last()) : -1;
  }
}
