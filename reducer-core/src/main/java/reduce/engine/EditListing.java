package reduce.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A document and its edits, which are listed once, when first needed. */
final class EditListing<D, C> {
  private final D document;
  private final Size size;
  private final Map<List<Pass<D, C>>, List<ListedEdit<C>>> listed = new HashMap<>();

  EditListing(D document, Size size) {
    this.document = document;
    this.size = size;
  }

  D document() {
    return document;
  }

  Size size() {
    return size;
  }

  List<ListedEdit<C>> listedEdits(List<Pass<D, C>> tier) {
    return listed.computeIfAbsent(tier, passes -> passes.stream().flatMap(this::list).toList());
  }

  private Stream<ListedEdit<C>> list(Pass<D, C> pass) {
    PlanningThread.stopIfAbandoned();
    String name = pass.name();
    return PassFaultBarrier.contain(
        name,
        () -> pass.edits(document).map(edit -> new ListedEdit<>(name, edit)).toList().stream(),
        Stream.empty());
  }
}
