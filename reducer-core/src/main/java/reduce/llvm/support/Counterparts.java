package reduce.llvm.support;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/** Finds what each function and variable of a candidate was made from, whatever its name is now. */
final class Counterparts {
  private final Map<Symbol, Entity> byNewName = new HashMap<>();

  Counterparts(IrModule before, IrModule after) {
    pair(Function.class, before, after);
    pair(Variable.class, before, after);
  }

  Optional<Entity> of(Entity entity) {
    return Optional.ofNullable(byNewName.get(entity.name()));
  }

  /** Text whose words were replaced has no record of its former names, but keeps its order. */
  private void pair(Class<? extends Entity> sort, IrModule before, IrModule after) {
    List<? extends Entity> olds = before.all(sort).toList();
    List<? extends Entity> news = after.all(sort).toList();
    Map<Symbol, Entity> byFormerName = new HashMap<>();
    olds.forEach(old -> byFormerName.put(before.formerName(old.name()), old));
    for (int i = 0; i < news.size(); i++) {
      Symbol name = news.get(i).name();
      Entity old = byFormerName.get(after.formerName(name));
      if (old != null || olds.size() == news.size()) {
        byNewName.put(name, old != null ? old : olds.get(i));
      }
    }
  }
}
