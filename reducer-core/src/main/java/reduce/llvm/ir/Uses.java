package reduce.llvm.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The use-def chains of one function. */
public final class Uses {
  private final Map<Local, Instruction> definitions = new HashMap<>();
  private final Map<Local, Local> homes = new HashMap<>();
  private final Map<Local, List<Instruction>> users = new HashMap<>();
  private final Map<Local, Type> types = new HashMap<>();

  Uses(List<Block> blocks) {
    for (Block block : blocks) {
      for (Instruction instruction : block.instructions()) {
        definitions.put(instruction.id(), instruction);
        homes.put(instruction.id(), block.id());
        instruction.rewrite(term -> note(term, instruction));
      }
    }
  }

  private Term note(Term term, Instruction user) {
    if (term instanceof Local local) {
      users.computeIfAbsent(local, unused -> new ArrayList<>(2)).add(user);
    } else if (term instanceof Operand operand && operand.value() instanceof Local local) {
      types.putIfAbsent(local, operand.type());
    }
    return term;
  }

  /** The instruction that a value is the result of. */
  public Optional<Instruction> definition(Term value) {
    return value instanceof Local ? Optional.ofNullable(definitions.get(value)) : Optional.empty();
  }

  /** The block that holds an instruction. */
  public Local home(Instruction instruction) {
    return requireNonNull(homes.get(instruction.id()));
  }

  /** The instructions that use a local, once for each use. */
  public List<Instruction> users(Local local) {
    return users.getOrDefault(local, List.of());
  }

  /**
   * The type of a value, as its users spell it. That needs no rule for each opcode, so it holds for
   * unknown ones too; and the type of a value with no users matters to no edit.
   */
  public Optional<Type> type(Local value) {
    return Optional.ofNullable(types.get(value));
  }
}
