package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Modifiers;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;

/** Drops a kind of modifier from one instruction or entity, where it is needed somewhere else. */
final class DropModifiersSingly implements IrPass {

  private record Site(String node, String kind, Change change) {}

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Site> sites = new ArrayList<>();
    module.entities().forEach(entity -> addHeader(entity, sites));
    module.functions().forEach(function -> addInstructions(function, sites));
    Map<String, Integer> counts = new HashMap<>();
    sites.forEach(site -> counts.merge(site.kind(), 1, Integer::sum));
    Edits edits = new Edits();
    for (Site site : sites) {
      int count = counts.getOrDefault(site.kind(), 1);
      if (count > 1 && !Modifiers.isConvention(site.kind())) {
        edits.add(site.node() + " " + site.kind(), "", 1.0 / count, site.change());
      }
    }
    return edits.stream();
  }

  private static void addHeader(Entity entity, List<Site> sites) {
    Symbol name = entity.name();
    Entity header = entity instanceof Function function ? function.withBlocks(List.of()) : entity;
    for (String kind : DropModifiers.kinds(header.find(Modifier.class))) {
      Change change = draft -> draft.update(Entity.class, name, now -> outsideBody(now, kind));
      sites.add(new Site(name.text(), kind, change));
    }
  }

  private static void addInstructions(Function function, List<Site> sites) {
    for (Instruction instruction : function.instructions()) {
      Local id = instruction.id();
      for (String kind : DropModifiers.kinds(instruction.operation().find(Modifier.class))) {
        UnaryOperator<Operation> drop = now -> now.rewriteAll(Modifiers.dropping(Set.of(kind)));
        sites.add(
            new Site(
                Edits.node(function, id),
                kind,
                draft -> draft.body(function.name()).update(id, drop)));
      }
    }
  }

  private static Entity outsideBody(Entity entity, String kind) {
    Entity changed = entity.rewrite(Modifiers.dropping(Set.of(kind)));
    return entity instanceof Function old ? ((Function) changed).withBlocks(old.blocks()) : changed;
  }
}
