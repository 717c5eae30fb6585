package reduce.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A document and its edits, which are listed once, when first needed. */
final class Menu<D, C> {
  private final D document;
  private final Size size;
  private final Map<List<Pass<D, C>>, List<Option<C>>> listed = new HashMap<>();

  Menu(D document, Size size) {
    this.document = document;
    this.size = size;
  }

  D document() {
    return document;
  }

  Size size() {
    return size;
  }

  List<Option<C>> options(List<Pass<D, C>> tier) {
    return listed.computeIfAbsent(tier, passes -> passes.stream().flatMap(this::list).toList());
  }

  private Stream<Option<C>> list(Pass<D, C> pass) {
    Planner.stopIfAbandoned();
    String name = pass.name();
    return Faults.contain(
        name,
        () -> pass.edits(document).map(edit -> new Option<>(name, edit)).toList().stream(),
        Stream.empty());
  }
}
