package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operation;

/** Collects a pass's edits, and names their nodes in the one way that all passes share. */
final class Edits {
  private final List<Edit<Change>> edits = new ArrayList<>();

  /** Adds an edit about an entity as a whole. */
  void add(Entity entity, String variant, double risk, Change change) {
    add(entity.name().text(), variant, risk, change);
  }

  /** Adds an edit about a parameter, block or instruction. */
  void add(
      Function function, Local local, String variant, double risk, Consumer<BodyChanges> change) {
    add(node(function, local), variant, risk, draft -> change.accept(draft.body(function.name())));
  }

  /** Adds an edit that swaps an instruction for another, and lets go of what it called. */
  void swap(Function function, Instruction old, Operation replacement, double risk) {
    add(
        node(function, old.id()),
        replacement.text(),
        risk,
        draft -> {
          draft.body(function.name()).swap(old.id(), replacement);
          old.operation().callee().ifPresent(draft::release);
        });
  }

  /** Adds an edit about anything else. */
  void add(String node, String variant, double risk, Change change) {
    edits.add(new Edit<>(node, variant, risk, change));
  }

  static String node(Function function, Local local) {
    return function.name().text() + " " + local.id();
  }

  Stream<Edit<Change>> stream() {
    return edits.stream();
  }
}
