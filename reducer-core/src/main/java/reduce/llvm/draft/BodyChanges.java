package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;

/** The changes to one function, by the ids of its parameters, blocks and instructions. */
public final class BodyChanges {
  private final Set<Local> deleted = new HashSet<>();
  private final Map<Local, Term> substitutes = new LinkedHashMap<>();
  private final Map<Local, List<UnaryOperator<Instruction>>> updates = new HashMap<>();
  private final Map<Local, List<Instruction>> newPhis = new HashMap<>();

  final Set<Local> wantedAsParameters = new HashSet<>();
  final Set<Local> bypassedBlocks = new HashSet<>();
  final Set<Local> mergedBlocks = new HashSet<>();

  BodyChanges() {}

  /**
   * Deletes an instruction or a parameter. Its users get zero, or a new parameter if they access
   * memory through it.
   */
  public void delete(Local value) {
    deleted.add(value);
  }

  /** Deletes an instruction or a parameter, and gives its users another value. */
  public void replace(Local value, Term substitute) {
    deleted.add(value);
    substitutes.put(value, substitute);
  }

  /** Makes a value a parameter, if it has users left, and deletes any instruction behind it. */
  public void makeParameter(Local value) {
    deleted.add(value);
    wantedAsParameters.add(value);
  }

  public void update(Local instruction, UnaryOperator<Operation> change) {
    updateInstruction(instruction, old -> old.with(change.apply(old.operation())));
  }

  /** Puts another operation in an instruction's place. It has a result unless it is a store. */
  public void swap(Local instruction, Operation replacement) {
    updateInstruction(
        instruction,
        old -> {
          // The location is looked up late, since another edit of the batch may drop it.
          List<Term> located =
              new ArrayList<>(Terms.without(replacement.tail(), kind -> kind.startsWith("!")));
          Terms.modifier(old.operation().tail(), Modifier.DEBUG_LOCATION).ifPresent(located::add);
          return new Instruction(
              old.id(), !replacement.is("store"), replacement.withTail(located), old.offset());
        });
  }

  /** Puts another terminator in the place of one. */
  public void setTerminator(Local terminator, Operation replacement) {
    updateInstruction(terminator, old -> old.replacedBy(replacement));
  }

  /** Adds a phi, which becomes a parameter if another edit takes its block away. */
  public void addPhi(Local block, Instruction phi) {
    wantedAsParameters.add(phi.id());
    newPhis.computeIfAbsent(block, unused -> new ArrayList<>()).add(phi);
  }

  /** Deletes a block, and leads the edges into it on to a block that it reached. */
  public void bypass(Local block) {
    bypassedBlocks.add(block);
  }

  /** Appends a block to its only predecessor, if it is that one's only successor. */
  public void mergeIntoPredecessor(Local block) {
    mergedBlocks.add(block);
  }

  private void updateInstruction(Local instruction, UnaryOperator<Instruction> change) {
    updates.computeIfAbsent(instruction, unused -> new ArrayList<>(1)).add(change);
  }

  /** Makes the changes to parameters and instructions; those to blocks are for their repair. */
  Function applyTo(Function function) {
    List<Operand> parameters =
        function.parameters().stream().filter(p -> !deleted.contains(p.local())).toList();
    Function changed = function.withParameters(parameters).mapBlocks(this::applyTo);
    return Substitution.apply(changed, substitutes);
  }

  private Block applyTo(Block block) {
    List<Instruction> instructions = new ArrayList<>(newPhis.getOrDefault(block.id(), List.of()));
    for (Instruction instruction : block.instructions()) {
      if (!deleted.contains(instruction.id())) {
        Instruction updated = instruction;
        for (UnaryOperator<Instruction> update :
            updates.getOrDefault(instruction.id(), List.of())) {
          updated = update.apply(updated);
        }
        instructions.add(updated);
      }
    }
    return block.with(instructions);
  }
}
