package reduce.spirv.edit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.analysis.Types;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/**
 * Sees that no id that had a definition is used without one. A user gets a stand-in where there is
 * a sensible one, and otherwise goes too: so nothing comes to access memory through an OpUndef.
 */
final class ReferenceRepair {
  private final SpirvModule module;
  private final Draft draft;
  private final Types types;
  private final DeclarationPool declarations;
  private final Deque<Instruction> lost = new ArrayDeque<>();
  private final Set<Integer> missing = new HashSet<>();
  private final Set<Integer> deleted = new HashSet<>();
  private final Map<Integer, Integer> standIns = new HashMap<>();
  private final Map<Integer, List<Instruction>> newVariables = new HashMap<>();

  private ReferenceRepair(SpirvModule module, Draft draft) {
    this.module = module;
    this.draft = draft;
    this.types = Types.of(draft.original);
    this.declarations = new DeclarationPool(module, draft.idAllocator);
  }

  static SpirvModule run(SpirvModule edited, Draft draft) {
    SpirvModule module = edited.map(draft.substitution::applyTo);
    ReferenceRepair repair = new ReferenceRepair(module, draft);
    for (Instruction old : draft.original.instructions()) {
      if (old.result() != 0 && module.definition(old.result()).isEmpty()) {
        repair.lost.add(old);
      }
    }
    while (!repair.lost.isEmpty()) {
      repair.serveUsers(repair.lost.remove());
    }
    return repair.missing.isEmpty() ? module : repair.repaired();
  }

  private void serveUsers(Instruction definition) {
    int id = definition.result();
    missing.add(id);
    for (Instruction user : module.users(id)) {
      if (deleted.contains(user.key()) || (isListed(user) && !isSubject(id, user))) {
        continue;
      }
      if (user.isAnnotation() || user.isRemark() || !standIn(definition, user)) {
        delete(user);
      }
    }
  }

  /** Whether it has a list of ids, from which one can go. */
  private static boolean isListed(Instruction user) {
    return user.is(Op.ENTRY_POINT) || user.is(Op.GROUP_DECORATE);
  }

  private static boolean isSubject(int id, Instruction user) {
    return id == user.word(user.is(Op.ENTRY_POINT) ? 1 : 0);
  }

  private void delete(Instruction user) {
    if (user.isTerminator()
        || user.isMerge()
        || user.is(Op.FUNCTION)
        || user.is(Op.FUNCTION_PARAMETER)) {
      throw new Conflict("an operand is missing from " + user.name());
    }
    deleted.add(user.key());
    if (user.result() != 0) {
      lost.add(user);
    }
  }

  /** Provides for a user of a lost value, if that can be done. */
  private boolean standIn(Instruction value, Instruction user) {
    Function function = module.owner(user).orElse(null);
    if (function == null || !function.hasBody() || value.is(Op.FUNCTION)) {
      return false;
    }
    int type = value.type();
    if (types.isPlain(type) || (isOnlyCompared(user) && isAddress(type))) {
      if (user.hides(value.result())) {
        // A word that may be this id cannot be rewritten, so the id itself must stay.
        keepId(value, function, Instruction.of(Op.UNDEF, type, value.result()));
      } else {
        standIns.computeIfAbsent(value.result(), id -> declarations.undefined(type));
      }
      return true;
    }
    if (types.storage(type).equals("Function")
        && isStorable(types.pointee(type))
        && !value.is(Op.VARIABLE)) {
      Operand storage = Operand.named("StorageClass", "Function");
      keepId(value, function, Instruction.of(Op.VARIABLE, type, value.result(), storage));
      return true;
    }
    return false;
  }

  private static boolean isOnlyCompared(Instruction user) {
    return switch (user.opcode()) {
      case Op.PTR_EQUAL, Op.PTR_NOT_EQUAL, Op.PTR_DIFF, Op.CONVERT_PTR_TO_U, Op.RETURN_VALUE ->
          true;
      default -> false;
    };
  }

  private boolean isAddress(int type) {
    return types.isPointer(type) && ModuleTraits.of(draft.original).hasPhysicalPointers();
  }

  private boolean isStorable(int type) {
    return types.isPlain(type) || isAddress(type);
  }

  private void keepId(Instruction value, Function function, Instruction standIn) {
    if (!Objects.equals(standIns.put(value.result(), value.result()), value.result())) {
      newVariables
          .computeIfAbsent(function.id(), id -> new ArrayList<>())
          .add(draft.idAllocator.keyed(standIn));
    }
  }

  private SpirvModule repaired() {
    List<Instruction> kept = new ArrayList<>();
    for (Instruction instruction : module.instructions()) {
      if (!deleted.contains(instruction.key())) {
        kept.add(
            isListed(instruction)
                ? instruction.without(
                    i -> instruction.operand(i).isId() && missing.contains(instruction.word(i)))
                : instruction.mapUses(id -> standIns.getOrDefault(id, id)));
      }
    }
    SpirvModule result = module.with(kept);
    if (!newVariables.isEmpty()) {
      result =
          result.mapFunctions(
              f -> LocalVariables.add(f, newVariables.getOrDefault(f.id(), List.of())));
    }
    return declarations.placeIn(result);
  }
}
