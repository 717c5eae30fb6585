package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A function, defined or only declared.
 *
 * @param prefix the modifiers before the result type
 * @param parameters each has a local as its value, in a declaration too
 * @param suffix the modifiers after the parameters
 */
public record Function(
    Symbol name,
    List<Term> prefix,
    Type result,
    List<Operand> parameters,
    boolean variadic,
    List<Term> suffix,
    Body body)
    implements Entity {
  /** The attributes that fit only some types of result. */
  public static final Set<String> RESULT_ATTRIBUTES =
      Set.of(
          "zeroext",
          "signext",
          "inreg",
          "noalias",
          "nonnull",
          "noundef",
          "align",
          "range",
          "dereferenceable",
          "dereferenceable_or_null",
          "nofpclass",
          Modifier.STAND_IN.kind());

  public boolean isDefined() {
    return body.exists();
  }

  /** Whether compilers know this function, so that its name and type must stay. */
  public boolean isBuiltin() {
    return !isDefined() && name.looksBuiltin();
  }

  public boolean isKernel() {
    return Terms.only(Modifier.class, prefix).stream().anyMatch(m -> m.kind().endsWith("_kernel"));
  }

  public Type.Prototype type() {
    return new Type.Prototype(result, parameters.stream().map(Operand::type).toList(), variadic);
  }

  public List<Block> blocks() {
    return body.blocks();
  }

  public List<Instruction> instructions() {
    List<Instruction> all = new ArrayList<>();
    blocks().forEach(block -> all.addAll(block.instructions()));
    return all;
  }

  public List<Instruction> removableInstructions() {
    return instructions().stream().filter(Instruction::isRemovable).toList();
  }

  public Uses uses() {
    return body.uses();
  }

  public ControlFlow flow() {
    return body.flow();
  }

  @Override
  public Function withName(Symbol newName) {
    return new Function(newName, prefix, result, parameters, variadic, suffix, body);
  }

  public Function withModifiers(List<Term> newPrefix, List<Term> newSuffix) {
    return new Function(name, newPrefix, result, parameters, variadic, newSuffix, body);
  }

  /** This function with another result type, and plain returns. */
  public Function withResult(Type type) {
    return new Function(
            name,
            Terms.without(prefix, RESULT_ATTRIBUTES::contains),
            type,
            parameters.stream()
                .map(
                    p ->
                        new Operand(
                            p.type(),
                            Terms.without(p.attributes(), Function::tiesResult),
                            p.value()))
                .toList(),
            variadic,
            suffix,
            body)
        .mapInstructions(i -> i.is("ret") ? i.with(Operation.plainReturn(type)) : i);
  }

  private static boolean tiesResult(String attribute) {
    return attribute.equals("returned") || attribute.equals("sret");
  }

  public Function withParameters(List<Operand> newParameters) {
    // The input's text numbers its values after the old parameters.
    return new Function(name, prefix, result, newParameters, variadic, suffix, Body.of(blocks()));
  }

  public Function withBlocks(List<Block> blocks) {
    return new Function(name, prefix, result, parameters, variadic, suffix, Body.of(blocks));
  }

  public Function mapBlocks(UnaryOperator<Block> change) {
    List<Block> changed = new ArrayList<>(blocks());
    changed.replaceAll(change);
    return withBlocks(changed);
  }

  public Function mapInstructions(Block.InstructionChange change) {
    return mapBlocks(block -> block.map(change));
  }

  /** This function with other values for some locals, wherever they are used. */
  public Function substitute(Map<Local, ? extends Term> values) {
    return mapInstructions(
        instruction ->
            instruction.rewrite(
                term ->
                    term instanceof Local && values.containsKey(term) ? values.get(term) : term));
  }

  /** This function with other ids for its parameters, blocks and instructions. */
  public Function renameLocals(UnaryOperator<Local> rename) {
    UnaryOperator<Term> rule = term -> term instanceof Local local ? rename.apply(local) : term;
    return map(term -> term.rewrite(rule))
        .mapInstructions(
            i -> new Instruction(rename.apply(i.id()), i.hasResult(), i.operation(), i.offset()))
        .mapBlocks(block -> new Block(rename.apply(block.id()), block.instructions()));
  }

  @Override
  public Function map(UnaryOperator<Term> child) {
    return new Function(
            name,
            Terms.map(prefix, child),
            (Type) child.apply(result),
            Terms.map(parameters, Operand.class, child),
            variadic,
            Terms.map(suffix, child),
            body)
        .mapInstructions(i -> i.with((Operation) child.apply(i.operation())));
  }
}
