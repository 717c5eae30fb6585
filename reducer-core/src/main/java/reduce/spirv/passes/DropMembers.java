package reduce.spirv.passes;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import reduce.spirv.analysis.TypeUses;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Deletes a member of a struct, or all but two components of a vector, where no index leads. */
record DropMembers() implements SpirvPass {
  @Override
  public void list(SpirvModule module, Edits edits) {
    TypeUses uses = TypeUses.of(module);
    for (Instruction type : module.globals()) {
      if (uses.isRigid(type.result())) {
        continue;
      }
      Set<Integer> indices = uses.indices(type.result());
      if (type.is(Op.TYPE_STRUCT) && !indices.contains(-1)) {
        int size = type.operands().size();
        // What the outside sees must not be empty.
        for (int i = uses.isExternal(type.result()) && indices.isEmpty() ? 1 : 0; i < size; i++) {
          int member = i;
          if (!indices.contains(member)) {
            // Members move up as others go, so the name holds what it can of their identity.
            String node = Edits.name(type) + " member " + member + " %" + type.word(member);
            edits.add(node, "", 0.15, draft -> draft.dropMember(type, member));
          }
        }
      } else if (type.is(Op.TYPE_VECTOR) && !uses.isExternal(type.result())) {
        List<Integer> spare = spareComponents(type.word(1), indices);
        if (!spare.isEmpty()) {
          edits.add(type, "", 0.2, draft -> spare.forEach(index -> draft.dropMember(type, index)));
        }
      }
    }
  }

  private static List<Integer> spareComponents(int count, Set<Integer> indices) {
    if (count <= 2 || count > 16 || indices.size() > 2) {
      return List.of();
    }
    IntStream lastFirst = IntStream.range(0, count).map(i -> count - 1 - i);
    return lastFirst.boxed().filter(index -> !indices.contains(index)).limit(count - 2L).toList();
  }
}
