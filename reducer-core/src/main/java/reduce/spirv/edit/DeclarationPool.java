package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Finds or makes types and constants, and sees that they stand before their users. */
final class DeclarationPool {
  private record Shape(int opcode, int type, List<Operand> operands) {}

  private final SpirvModule module;
  private final IdAllocator idAllocator;
  private final Map<Shape, Instruction> known = new HashMap<>();
  private final Map<Integer, Instruction> requested = new HashMap<>();

  DeclarationPool(SpirvModule module, IdAllocator idAllocator) {
    this.module = module;
    this.idAllocator = idAllocator;
  }

  int declare(int opcode, int type, List<Operand> operands) {
    if (known.isEmpty()) {
      module
          .globals()
          .forEach(g -> known.putIfAbsent(new Shape(g.opcode(), g.type(), g.operands()), g));
    }
    Instruction declaration =
        known.computeIfAbsent(
            new Shape(opcode, type, operands),
            shape ->
                idAllocator.keyed(
                    new Instruction(0, opcode, type, idAllocator.nextId(), operands, true)));
    requested.put(declaration.result(), declaration);
    return declaration.result();
  }

  int undefined(int type) {
    return declare(Op.UNDEF, type, List.of());
  }

  /** Asks that a declaration move up if it gains an earlier user. */
  void request(int id) {
    module.definition(id).ifPresent(declaration -> requested.put(id, declaration));
  }

  /** The module with each requested declaration before the first global or function to need it. */
  SpirvModule placeIn(SpirvModule edited) {
    if (requested.isEmpty()) {
      return edited;
    }
    Map<Integer, Instruction> waiting = new HashMap<>();
    requested.forEach((id, made) -> waiting.put(id, edited.definition(id).orElse(made)));
    List<Instruction> placed = new ArrayList<>();
    Set<Integer> keys = new HashSet<>();
    boolean isAmongGlobals = true;
    for (Instruction instruction : edited.instructions()) {
      if (isAmongGlobals && instruction.is(Op.FUNCTION)) {
        isAmongGlobals = false;
        new TreeSet<>(waiting.keySet()).forEach(id -> place(id, waiting, placed, keys));
      } else if (isAmongGlobals && instruction.result() != 0) {
        instruction.forEachUse(id -> place(id, waiting, placed, keys));
      }
      waiting.remove(instruction.result());
      if (keys.add(instruction.key())) {
        placed.add(instruction);
      }
    }
    return edited.with(placed);
  }

  private static void place(
      int id, Map<Integer, Instruction> waiting, List<Instruction> placed, Set<Integer> keys) {
    Instruction declaration = waiting.remove(id);
    if (declaration != null) {
      declaration.forEachUse(used -> place(used, waiting, placed, keys));
      keys.add(declaration.key());
      placed.add(declaration);
    }
  }
}
