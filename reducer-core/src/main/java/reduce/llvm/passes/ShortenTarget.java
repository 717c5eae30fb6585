package reduce.llvm.passes;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Drops entries of the data layout, and the triple or all of it but the architecture. */
final class ShortenTarget implements IrPass {
  static final Symbol TRIPLE = new Symbol("target triple");
  static final Symbol LAYOUT = new Symbol("target datalayout");

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Edits edits = new Edits();
    module
        .find(Definition.class, TRIPLE)
        .ifPresent(
            triple -> {
              edits.add("no triple", "", 0.9, draft -> draft.remove(TRIPLE));
              List<String> parts = parts(triple);
              if (parts.size() > 1) {
                edits.add(triple, "", 0.1, draft -> keep(draft, TRIPLE, parts.get(0)::equals));
              }
            });
    List<String> entries =
        module.find(Definition.class, LAYOUT).map(ShortenTarget::parts).orElse(List.of());
    for (String entry : entries) {
      edits.add(
          "layout " + entry,
          "",
          0.9 / entries.size(),
          draft -> keep(draft, LAYOUT, e -> !e.equals(entry)));
    }
    return edits.stream();
  }

  private static List<String> parts(Definition directive) {
    return List.of(directive.value().text().replace("\"", "").split("-"));
  }

  private static void keep(Draft draft, Symbol directive, Predicate<String> keeps) {
    draft.update(
        Definition.class,
        directive,
        old ->
            old.withValue(
                new Word(parts(old).stream().filter(keeps).collect(joining("-", "\"", "\"")))));
  }
}
