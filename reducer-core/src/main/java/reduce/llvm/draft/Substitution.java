package reduce.llvm.draft;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Term;

/** Replaces values by others, which may have been replaced in their turn. */
public final class Substitution {
  private Substitution() {}

  static Function apply(Function function, Map<Local, Term> substitutes) {
    if (substitutes.isEmpty()) {
      return function;
    }
    Map<Local, Term> ends = new HashMap<>(substitutes);
    substitutes.keySet().forEach(value -> follow(ends, value));
    return function.substitute(ends);
  }

  /**
   * The end of a chain of substitutes, or a member if the chain is a ring. It shortens the chain on
   * the way, so following all of them takes linear time.
   */
  public static Term follow(Map<Local, Term> substitutes, Term value) {
    Set<Local> chain = new HashSet<>();
    Term end = value;
    while (end instanceof Local local && substitutes.containsKey(local) && chain.add(local)) {
      end = substitutes.get(local);
    }
    for (Local link : chain) {
      substitutes.put(link, end);
    }
    return end;
  }
}
