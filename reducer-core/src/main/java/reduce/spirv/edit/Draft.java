package reduce.spirv.edit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** The changes that are wanted of a module. {@link Editor} makes them. */
public final class Draft {
  final SpirvModule original;
  final IdAllocator idAllocator;
  final DeclarationPool declarations;
  final Substitution substitution = new Substitution();

  final Set<Integer> reroutedFunctions = new HashSet<>();
  final Set<Integer> flattenedFunctions = new HashSet<>();
  final Set<Integer> inlinedFunctions = new HashSet<>();
  final Set<Integer> absorbedBlocks = new HashSet<>();

  final Set<Integer> droppedParameters = new HashSet<>();
  final Map<Integer, List<Instruction>> addedParameters = new HashMap<>();

  /** For each function, the value that it is to return, or 0 for none. */
  final Map<Integer, Integer> results = new HashMap<>();

  final Map<Integer, BitSet> droppedMembers = new HashMap<>();
  final Map<Integer, Integer> replacedTypes = new HashMap<>();
  final List<UnaryOperator<SpirvModule>> finishes = new ArrayList<>();
  boolean keepsDeclarations;

  private final Set<Integer> deleted = new HashSet<>();
  private final Map<Integer, Instruction> updated = new HashMap<>();
  private final Map<Integer, Set<List<Operand>>> droppedCases = new HashMap<>();

  Draft(SpirvModule original) {
    this.original = original;
    this.idAllocator = new IdAllocator(original);
    this.declarations = new DeclarationPool(original, idAllocator);
  }

  /** Deletes an instruction. Its users get a stand-in, or go too. */
  public void delete(Instruction instruction) {
    deleted.add(instruction.key());
  }

  public void delete(Function function) {
    function.instructions().forEach(this::delete);
  }

  /** Deletes a value, and gives its users another that dominates them. */
  public void substitute(Instruction value, int other) {
    delete(value);
    substitution.put(value.result(), other);
  }

  /** Changes an instruction, as the changes before this one have left it. */
  public void update(Instruction instruction, UnaryOperator<Instruction> change) {
    Instruction current = updated.getOrDefault(instruction.key(), instruction);
    updated.put(instruction.key(), change.apply(current).withKey(instruction.key()));
  }

  public void replace(Instruction instruction, Instruction other) {
    update(instruction, old -> other);
  }

  /** Says that a function's edges change, so that its blocks and phis are fitted to them. */
  public void reroute(Function function) {
    reroutedFunctions.add(function.id());
  }

  /** Ends a block in a branch to one label. */
  public void jump(Function function, Block block, int target) {
    reroute(function);
    block.terminator().ifPresent(terminator -> replace(terminator, Instruction.branch(target)));
  }

  /** Deletes the case of a switch that has these words for its literal. */
  public void dropCase(Function function, Instruction branch, List<Operand> literal) {
    reroute(function);
    droppedCases.computeIfAbsent(branch.key(), key -> new HashSet<>()).add(literal);
  }

  /** Appends a block to its only predecessor. */
  public void absorb(Function function, Block block) {
    reroute(function);
    absorbedBlocks.add(block.id());
  }

  /** Makes one block of all of a function's. */
  public void flatten(Function function) {
    flattenedFunctions.add(function.id());
  }

  /** Moves a function of one block into its only call. */
  public void inline(Function function) {
    inlinedFunctions.add(function.id());
  }

  public void dropParameter(Instruction parameter) {
    droppedParameters.add(parameter.result());
  }

  /** Drops a parameter, and gives its users another. */
  public void replaceParameter(Instruction parameter, int other) {
    dropParameter(parameter);
    substitution.put(parameter.result(), other);
  }

  /** Turns a value into a parameter of its function, which must have no calls. */
  public void makeParameter(Function function, Instruction value) {
    delete(value);
    addedParameters
        .computeIfAbsent(function.id(), id -> new ArrayList<>())
        .add(
            Instruction.of(Op.FUNCTION_PARAMETER, value.type(), value.result())
                .withKey(value.key()));
  }

  public void dropResult(Function function) {
    setResult(function, 0);
  }

  /** Has a function with no calls return a value, which must dominate its returns. */
  public void setResult(Function function, int value) {
    if (results.put(function.id(), value) != null) {
      throw new Conflict("two results for one function");
    }
  }

  /** Drops a member of a struct, or a component of a vector, that no index selects. */
  public void dropMember(Instruction type, int index) {
    droppedMembers.computeIfAbsent(type.result(), id -> new BitSet()).set(index);
  }

  /** Replaces a scalar type by another, or a composite by the type of its every part. */
  public void retype(Instruction type, int other) {
    declarations.request(other);
    replacedTypes.put(type.result(), other);
  }

  /** The id of a type or a constant, which is made if the module has none like it. */
  public int declare(int opcode, int type, Operand... operands) {
    return declarations.declare(opcode, type, List.of(operands));
  }

  public int freshId() {
    return idAllocator.nextId();
  }

  /** Spares the declarations that these changes leave unused. */
  public void keepDeclarations() {
    keepsDeclarations = true;
  }

  /** Changes the repaired module as a whole, in a way that needs no repair. */
  public void finish(UnaryOperator<SpirvModule> change) {
    finishes.add(change);
  }

  /** A function as it was before the changes. */
  Function originalOf(Function function) {
    return original.owner(function.head()).orElseThrow();
  }

  /** The module with its single instructions deleted and updated, and nothing yet repaired. */
  SpirvModule edited() {
    return original.with(
        original.instructions().stream()
            .filter(instruction -> !deleted.contains(instruction.key()))
            .map(instruction -> withoutCases(updated.getOrDefault(instruction.key(), instruction)))
            .toList());
  }

  private Instruction withoutCases(Instruction branch) {
    Set<List<Operand>> dropped = branch.is(Op.SWITCH) ? droppedCases.get(branch.key()) : null;
    if (dropped == null) {
      return branch;
    }
    List<Operand> kept = new ArrayList<>(branch.operands().subList(0, 2));
    branch.cases().stream()
        .filter(pair -> !dropped.contains(pair.subList(0, pair.size() - 1)))
        .forEach(kept::addAll);
    return branch.withOperands(kept);
  }
}
