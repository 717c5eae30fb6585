package reduce.spirv.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Which declarations a module needs: types, constants, strings, imports and debug entries. */
public final class Liveness {
  private final SpirvModule module;
  private final Set<Integer> declarations = new HashSet<>();
  private final Set<Integer> live = new HashSet<>();

  /** Marks what the instructions that are no declarations need. */
  public Liveness(SpirvModule module) {
    this.module = module;
    for (Instruction global : module.globals()) {
      if (isDeclaration(global)) {
        declarations.add(global.key());
      }
    }
    for (Instruction instruction : module.instructions()) {
      if (instruction.isAnnotation() && !sizesWorkgroup(instruction)) {
        instruction.without(index -> index == 0).forEachUse(this::keep);
      } else if (!declarations.contains(instruction.key())) {
        instruction.forEachUse(this::keep);
      }
    }
  }

  private record Unused(List<Instruction> roots) {}

  /** The declarations that nothing uses. Of those that only use each other, the last. */
  public static List<Instruction> unused(SpirvModule module) {
    return module.view(Unused.class, () -> new Unused(new Liveness(module).roots())).roots();
  }

  private List<Instruction> roots() {
    List<Instruction> roots = new ArrayList<>();
    List<Instruction> globals = module.globals();
    for (int i = globals.size() - 1; i >= 0; i--) {
      if (isDead(globals.get(i))) {
        roots.add(globals.get(i));
        keep(globals.get(i).result());
      }
    }
    Collections.reverse(roots);
    return roots;
  }

  public static boolean isDeclaration(Instruction global) {
    return global.result() != 0
        && (global.isType()
            || global.isConstant()
            || global.isRemark()
            || global.is(Op.UNDEF)
            || global.is(Op.STRING)
            || global.is(Op.EXT_INST_IMPORT)
            || global.is(Op.DECORATION_GROUP));
  }

  /** Such a constant takes the place of an execution mode, though nothing may use it. */
  public static boolean sizesWorkgroup(Instruction annotation) {
    return annotation.is(Op.DECORATE) && annotation.operand(2).name().equals("WorkgroupSize");
  }

  /** Marks an id as needed, with all that its declaration needs. */
  public void keep(int id) {
    if (live.contains(id)) {
      return;
    }
    Deque<Integer> pending = new ArrayDeque<>(List.of(id));
    while (!pending.isEmpty()) {
      module
          .definition(pending.remove())
          .filter(next -> live.add(next.result()) && declarations.contains(next.key()))
          .ifPresent(declaration -> declaration.forEachUse(pending::add));
    }
  }

  public boolean isDead(Instruction instruction) {
    return declarations.contains(instruction.key()) && !live.contains(instruction.result());
  }
}
