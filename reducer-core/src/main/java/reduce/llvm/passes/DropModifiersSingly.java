package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.edit.Modifiers;
import reduce.llvm.model.Entity;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Modifier;
import reduce.llvm.model.Symbol;

/** Drops a kind of modifier from one instruction or entity, where it is needed somewhere else. */
final class DropModifiersSingly implements IrPass {
  private record Site(String node, Change change) {}

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    Map<String, List<Site>> sites = new LinkedHashMap<>();
    for (Entity entity : module.entities().toList()) {
      Symbol name = entity.name();
      Entity header = entity instanceof Function function ? function.withBlocks(List.of()) : entity;
      for (String kind : DropModifiers.kinds(header.find(Modifier.class))) {
        Change change = draft -> draft.update(Entity.class, name, now -> outsideBody(now, kind));
        sites.computeIfAbsent(kind, unused -> new ArrayList<>()).add(new Site(name.text(), change));
      }
      for (Instruction i :
          entity instanceof Function f ? f.instructions() : List.<Instruction>of()) {
        for (String kind : DropModifiers.kinds(i.operation().find(Modifier.class))) {
          Change change =
              draft ->
                  draft
                      .body(name)
                      .update(i.id(), now -> now.rewriteAll(Modifiers.dropping(Set.of(kind))));
          sites
              .computeIfAbsent(kind, unused -> new ArrayList<>())
              .add(new Site(name.text() + " " + i.id().id(), change));
        }
      }
    }
    Edits edits = new Edits();
    // A call must keep the convention of its callee.
    sites
        .entrySet()
        .removeIf(kind -> kind.getValue().size() == 1 || kind.getKey().matches("spir_func|\\w*cc"));
    sites.forEach(
        (kind, all) ->
            all.forEach(
                site -> edits.add(site.node() + " " + kind, "", 1.0 / all.size(), site.change())));
    return edits.stream();
  }

  private static Entity outsideBody(Entity entity, String kind) {
    Entity changed = entity.rewrite(Modifiers.dropping(Set.of(kind)));
    return entity instanceof Function old ? ((Function) changed).withBlocks(old.blocks()) : changed;
  }
}
