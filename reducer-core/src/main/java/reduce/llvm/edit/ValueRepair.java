package reduce.llvm.edit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.llvm.model.Block;
import reduce.llvm.model.Constants;
import reduce.llvm.model.Function;
import reduce.llvm.model.Instruction;
import reduce.llvm.model.Local;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Operation;
import reduce.llvm.model.Scope;
import reduce.llvm.model.Term;
import reduce.llvm.model.Type;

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
    Hazards hazards = new Hazards(function, scope);
    List<Operand> parameters = new ArrayList<>(function.parameters());
    Map<Local, Term> constants = new HashMap<>();
    for (Local value : missing) {
      Type type =
          function
              .uses()
              .type(value)
              .filter(Type::isData)
              .orElseThrow(() -> new Conflict("no stand-in"));
      if (hazards.isAccessedThrough(value)
          || (wantedAsParameters.contains(value) && hasRealUser(function, value))) {
        parameters.add(new Operand(type, value));
      } else if (hazards.isDivisor(value)) {
        Constants.one(type)
            .ifPresentOrElse(
                one -> constants.put(value, one), () -> parameters.add(new Operand(type, value)));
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

  private static boolean hasRealUser(Function function, Local value) {
    return function.uses().users(value).stream()
        .map(Instruction::operation)
        .anyMatch(user -> !user.isDebugInfo() && !user.isLifetimeMarker());
  }
}
