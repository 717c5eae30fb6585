package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Numbers what has no name. LLVM before 19 allows no gaps, and edits leave some. */
final class Numbering {
  /** Leaves globals and types the numbers that they have. */
  static final Numbering AS_IS = new Numbering(Map.of(), null);

  private final Map<Symbol, Symbol> moved;
  private final @Nullable Scope scope;

  private Numbering(Map<Symbol, Symbol> moved, @Nullable Scope scope) {
    this.moved = moved;
    this.scope = scope;
  }

  static Numbering of(Scope scope) {
    Map<Symbol, Symbol> moved = new HashMap<>();
    int globals = 0;
    int types = 0;
    for (Symbol name : scope.entries().keySet()) {
      if (name.isNumbered() && (name.isGlobal() || name.isType())) {
        Symbol number = new Symbol(name.isGlobal() ? "@" + globals++ : "%" + types++);
        if (!number.equals(name)) {
          moved.put(name, number);
        }
      }
    }
    return new Numbering(moved, scope);
  }

  /** The numbers of a function's unnamed parameters, blocks and results. */
  static Map<Local, Integer> locals(Function function) {
    List<Local> all = new ArrayList<>();
    function.parameters().forEach(parameter -> all.add(parameter.local()));
    for (Block block : function.blocks()) {
      all.add(block.id());
      for (Instruction instruction : block.instructions()) {
        if (instruction.hasResult()) {
          all.add(instruction.id());
        }
      }
    }
    Map<Local, Integer> numbers = new HashMap<>();
    for (Local local : all) {
      if (!local.isNamed()) {
        numbers.put(local, numbers.size());
      }
    }
    return numbers;
  }

  /** Whether an entry's text depends on the rest of the module. */
  boolean affects(Entry entry) {
    return entry.references().contains(BlockAddress.MARK)
        || (!moved.isEmpty()
            && (moved.containsKey(entry.entity().name()) || entry.mentionsAny(moved.keySet())));
  }

  boolean isAsIs() {
    return scope == null;
  }

  String spell(Symbol symbol) {
    return moved.getOrDefault(symbol, symbol).text();
  }

  String spell(BlockAddress address) {
    return Optional.ofNullable(scope)
        .flatMap(module -> module.find(Function.class, address.function()))
        .map(function -> locals(function).get(address.block()))
        .map(String::valueOf)
        .orElse(address.block().id());
  }
}
