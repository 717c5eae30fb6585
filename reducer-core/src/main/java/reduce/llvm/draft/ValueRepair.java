package reduce.llvm.draft;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;

/** Finds stand-ins for values that are used but gone: zero, or else a new parameter. */
final class ValueRepair {
  private ValueRepair() {}

  static Function run(Function function, Set<Local> wantedAsParameters, Scope scope) {
    Set<Local> defined = new HashSet<>();
    function.parameters().forEach(parameter -> defined.add(parameter.local()));
    for (Block block : function.blocks()) {
      defined.add(block.id());
      block.instructions().stream()
          .filter(Instruction::hasResult)
          .forEach(i -> defined.add(i.id()));
    }
    Set<Local> missing = new LinkedHashSet<>(function.find(Local.class));
    missing.removeAll(defined);
    if (missing.isEmpty()) {
      return function;
    }
    UndefinedBehaviour undefinedBehaviour = new UndefinedBehaviour(function, scope);
    List<Operand> parameters = new ArrayList<>(function.parameters());
    Map<Local, Term> constants = new HashMap<>();
    for (Local value : missing) {
      Type type =
          function
              .uses()
              .type(value)
              .filter(Type::isData)
              .orElseThrow(() -> new Conflict("no stand-in"));
      if (undefinedBehaviour.isAccessedThrough(value)
          || (wantedAsParameters.contains(value) && Placeholders.hasRealUser(function, value))) {
        parameters.add(Placeholders.parameter(type, value));
      } else if (undefinedBehaviour.isDivisor(value)) {
        Constants.one(type)
            .ifPresentOrElse(
                one -> constants.put(value, one),
                () -> parameters.add(Placeholders.parameter(type, value)));
      } else {
        constants.put(value, Constants.zero(type));
      }
    }
    return function
        .withParameters(parameters)
        .mapInstructions(i -> marksAny(i.operation(), missing) ? null : i)
        .substitute(constants);
  }

  private static boolean marksAny(Operation operation, Set<Local> values) {
    return operation.isLifetimeMarker()
        && operation.find(Local.class).stream().anyMatch(values::contains);
  }
}
