package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;

/**
 * Makes calls match their callees. A new parameter needs an argument, which becomes a parameter of
 * the caller in its turn; so this alternates with the repair of values until nothing is missing.
 */
final class SignatureRepair {
  /** A function as its callers know it, and as it is. */
  private record Mismatch(Function known, Function actual) {}

  private final Draft draft;
  private final Map<Symbol, Function> known = new HashMap<>();

  private SignatureRepair(Draft draft) {
    this.draft = draft;
  }

  static void run(Draft draft) {
    SignatureRepair repair = new SignatureRepair(draft);
    List<Function> pending = draft.touched(Function.class);
    while (!pending.isEmpty()) {
      pending = repair.round(pending);
    }
  }

  /** Repairs some functions, and gives the callers that this changes. */
  private List<Function> round(List<Function> functions) {
    Map<Symbol, Mismatch> mismatches = new HashMap<>();
    for (Function function : functions) {
      Symbol name = function.name();
      Function actual =
          ValueRepair.run(
              Placeholders.withoutIdle(function), draft.body(name).wantedAsParameters, draft);
      draft.put(actual);
      Function before =
          known.getOrDefault(name, draft.original().find(Function.class, name).orElse(actual));
      known.put(name, actual);
      if (!before.type().equals(actual.type()) || !ids(before).equals(ids(actual))) {
        mismatches.put(name, new Mismatch(before, actual));
      }
    }
    List<Function> callers = new ArrayList<>();
    for (Entity referrer : draft.referrers(mismatches.keySet())) {

      Entity mended = withPointerTypes(referrer, mismatches);
      if (mended instanceof Function caller) {
        callers.add(caller.mapInstructions(i -> mendCall(caller.name(), i, mismatches)));
      } else {
        draft.put(mended);
      }
    }
    return callers;
  }

  private Instruction mendCall(Symbol caller, Instruction call, Map<Symbol, Mismatch> mismatches) {
    Operation old = call.operation();
    Mismatch callee = old.callee().map(mismatches::get).orElse(null);
    if (callee == null || old.arguments().size() < callee.known().parameters().size()) {
      return call;
    }
    Function actual = callee.actual();
    Map<Local, Term> arguments = new HashMap<>();
    ids(callee.known()).forEach(id -> arguments.put(id, old.arguments().get(arguments.size())));
    List<Term> items = new ArrayList<>();
    items.add(actual.variadic() ? actual.type() : actual.result());
    items.add(old.items().get(Operation.CALLEE));
    for (Operand parameter : actual.parameters()) {
      Term argument = arguments.get(parameter.local());
      items.add(argument == null ? newArgument(caller, actual.name(), parameter) : argument);
    }
    items.addAll(old.arguments().subList(arguments.size(), old.arguments().size()));
    if (actual.result().equals(callee.known().result())) {
      return call.with(old.withItems(items));
    }
    // Under a new id, the result leaves its users to the repair of values.
    Operation retyped =
        old.withItems(items).rewriteAll(Modifiers.dropping(Function.RESULT_ATTRIBUTES));
    return new Instruction(
        call.id().derive("result"), !actual.result().equals(Types.VOID), retyped, call.offset());
  }

  private Operand newArgument(Symbol caller, Symbol callee, Operand parameter) {
    // A value keeps one id all the way up, so a recursion gains only one parameter.
    Local id = parameter.local();
    Local value = id.id().startsWith("0@") ? id : id.derive(callee.text());
    draft.body(caller).wantedAsParameters.add(value);
    return new Operand(parameter.type(), value);
  }

  /** A typed pointer to a function spells the function's type, so other uses need a cast. */
  private Entity withPointerTypes(Entity referrer, Map<Symbol, Mismatch> mismatches) {
    if (!draft.dialect().typedPointers()) {
      return referrer;
    }
    return referrer.map(term -> withPointerTypes(term, referrer.name().isMetadata(), mismatches));
  }

  private Term withPointerTypes(Term term, boolean takesAnyType, Map<Symbol, Mismatch> mismatches) {
    if (term instanceof Operand operand
        && operand.value() instanceof Symbol name
        && operand.type() instanceof Type.Pointer pointer
        && mismatches.containsKey(name)) {
      Type type = new Type.Pointer(mismatches.get(name).actual().type(), pointer.space());
      Operand actual = new Operand(type, name);
      return takesAnyType ? actual : operand.withValue(Operation.of("bitcast", actual, pointer));
    }
    Term callee =
        term instanceof Operation o && o.callee().isPresent() ? o.operand(Operation.CALLEE) : null;
    boolean anyType = takesAnyType || (term instanceof Operation cast && cast.isCast());
    return term.map(
        child -> child.equals(callee) ? child : withPointerTypes(child, anyType, mismatches));
  }

  private static List<Local> ids(Function function) {
    return function.parameters().stream().map(Operand::local).toList();
  }
}
