package reduce.opencl.passes;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Gives everything a short, plain name, in the order of declaration. Two things get the same name
 * only if they had the same one, so that no name is captured.
 */
public final class Rename implements Pass<Source, Rewrite> {
  private static final double RISK = 0.01;

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Map<String, List<Symbol>> namesakes =
        source.symbols().stream()
            .collect(groupingBy(symbol -> symbol.name().text(), LinkedHashMap::new, toList()));
    namesakes.values().removeIf(symbols -> symbols.stream().anyMatch(Rename::isFixed));
    Set<String> taken =
        source
            .tree()
            .walk()
            .filter(
                node ->
                    node.is(NodeKind.NAME)
                        || node.is(NodeKind.DECLARED)
                        || node.is(NodeKind.MENTION))
            .map(Node::text)
            .filter(not(namesakes::containsKey))
            .collect(toSet());
    Set<String> given = new HashSet<>(taken);
    Map<String, Iterator<String>> unused = new HashMap<>();
    List<Edit<Rewrite>> edits = new ArrayList<>();
    for (List<Symbol> symbols : namesakes.values()) {
      Iterator<String> names = unused.computeIfAbsent(letters(symbols.get(0)), Rename::names);
      String name = Stream.generate(names::next).filter(given::add).findFirst().orElseThrow();
      if (!name.equals(symbols.get(0).name().text())) {
        Stream<Node> places =
            symbols.stream().flatMap(s -> Stream.concat(s.names().stream(), s.uses().stream()));
        edits.add(edit(symbols.get(0).name(), places.map(place -> Splice.respell(place, name))));
      }
    }
    source
        .nodes(NodeKind.QUALIFIER)
        .filter(any -> source.dialect() == Dialect.OPENCL)
        .filter(qualifier -> !Keywords.plain(qualifier.text()).equals(qualifier.text()))
        .forEach(q -> edits.add(edit(q, Stream.of(Splice.respell(q, Keywords.plain(q.text()))))));
    return edits.stream();
  }

  /**
   * A name such as {@code main}, or one that starts with an underscore, means something to the
   * compiler.
   */
  private static boolean isFixed(Symbol symbol) {
    String name = symbol.name().text();
    return name.matches("_.*|gl_.*|operator|main") || symbol.isInMacro();
  }

  private static String letters(Symbol symbol) {
    return switch (symbol.role()) {
      case FUNCTION -> Declarations.isDeclared(symbol.name(), "kernel") ? "k" : "fgh";
      case TYPEDEF, TAG, TEMPLATE_PARAMETER, NAMESPACE -> "STUV";
      case FIELD -> "xyzw";
      case ENUMERATOR -> "ABCDE";
      case VARIABLE, PARAMETER -> "abcdeijlmnpqrstuv";
    };
  }

  /** Each letter, then each with a 2, and so on. */
  private static Iterator<String> names(String letters) {
    int count = letters.length();
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(
            i -> letters.charAt(i % count) + (i < count ? "" : Integer.toString(i / count + 1)))
        .iterator();
  }

  private static Edit<Rewrite> edit(Node node, Stream<Splice> splices) {
    return new Edit<>(node.id(), "", RISK, new Rewrite(splices.toList(), Rewrite.Repair.MEND));
  }
}
