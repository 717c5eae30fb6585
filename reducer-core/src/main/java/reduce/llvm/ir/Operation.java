package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What an instruction or a constant expression does.
 *
 * @param flags what stands between the opcode and the items, and a call's {@code tail}
 * @param items the types and operands. A call has its type, callee and arguments; a cast its
 *     operand and type; a phi its type and pairs of value and label; a switch its value, default
 *     and pairs of value and label
 * @param tail what follows the items. An unknown instruction has all its terms here
 */
public record Operation(String opcode, List<Term> flags, List<Term> items, List<Term> tail)
    implements Term {
  /** The position of the callee among a call's items; the arguments follow. */
  public static final int CALLEE = 1;

  public static final String THREAD_LOCAL_ADDRESS = "@llvm.threadlocal.address";

  public static Operation of(String opcode, Term... items) {
    return new Operation(opcode, List.of(), List.of(items), List.of());
  }

  public static Operation jump(Local block) {
    return of("br", Operand.label(block));
  }

  /** A return of nothing, or of a value that is missing, so that the repair picks its stand-in. */
  public static Operation plainReturn(Type result) {
    return of(
        "ret",
        result.equals(Types.VOID) ? result : new Operand(result, new Local("0" + result.text())));
  }

  public boolean is(String name) {
    return opcode.equals(name);
  }

  public List<Operand> operands() {
    return Terms.only(Operand.class, items);
  }

  public Operand operand(int item) {
    return (Operand) items.get(item);
  }

  public Operation withItems(List<Term> newItems) {
    return new Operation(opcode, flags, newItems, tail);
  }

  public Operation withItem(int index, Term item) {
    return withItems(Terms.with(items, index, item));
  }

  public Operation withTail(List<Term> newTail) {
    return new Operation(opcode, flags, items, newTail);
  }

  public boolean isCall() {
    return Opcodes.CALLS.contains(opcode) && items.size() > CALLEE;
  }

  public boolean isCast() {
    return Opcodes.CASTS.contains(opcode) && items.size() == 2;
  }

  /** Whether this is an extractvalue or an insertvalue. */
  public boolean picksFromValue() {
    return is("extractvalue") || is("insertvalue");
  }

  /** The function that this calls directly. */
  public Optional<Symbol> callee() {
    return isCall() && operand(CALLEE).value() instanceof Symbol callee
        ? Optional.of(callee)
        : Optional.empty();
  }

  public boolean calls(Symbol function) {
    return isCall() && operand(CALLEE).value().equals(function);
  }

  public List<Term> arguments() {
    return items.subList(CALLEE + 1, items.size());
  }

  /** The pad that a call's funclet bundle names. */
  public Optional<Local> funclet() {
    return Terms.modifier(tail, Modifier.BUNDLES).stream()
        .flatMap(bundles -> Terms.only(BracketedList.class, bundles.terms()).stream())
        .flatMap(bundles -> bundles.items().stream())
        .filter(bundle -> bundle.text().startsWith("\"funclet\""))
        .flatMap(bundle -> bundle.find(Local.class).stream())
        .findFirst();
  }

  /** Whether this is a debug record or a call of a debug intrinsic. */
  public boolean isDebugInfo() {
    return opcode.startsWith("#dbg_") || callsFamily("@llvm.dbg.");
  }

  /** Whether this marks the start or end of a lifetime, which from LLVM 22 must be an alloca's. */
  public boolean isLifetimeMarker() {
    return callsFamily("@llvm.lifetime.");
  }

  /** Whether this calls a function whose name starts in a given way. */
  public boolean callsFamily(String prefix) {
    return callee().filter(callee -> callee.text().startsWith(prefix)).isPresent();
  }

  /** The blocks that this names, once for each time. */
  public List<Local> labels() {
    List<Local> labels = new ArrayList<>();
    for (Operand operand : find(Operand.class)) {
      if (operand.isLabel()) {
        labels.add(operand.local());
      }
    }
    return labels;
  }

  /** This operation with other blocks in place of those that it names. */
  public Operation relabel(UnaryOperator<Local> block) {
    return rewriteAll(
        term ->
            term instanceof Operand o && o.isLabel() ? o.withValue(block.apply(o.local())) : term);
  }

  @Override
  public Operation map(UnaryOperator<Term> child) {
    return new Operation(
        opcode, Terms.map(flags, child), Terms.map(items, child), Terms.map(tail, child));
  }

  /** As {@link Term#rewrite}, for rules that leave an operation an operation. */
  public Operation rewriteAll(UnaryOperator<Term> rule) {
    return (Operation) rewrite(rule);
  }
}
