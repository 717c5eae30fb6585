package reduce.llvm.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import reduce.llvm.draft.BodyChanges;
import reduce.llvm.draft.Substitution;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Phi;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;

/** Works out, for one alloca, the value that each load reads. */
final class AllocaPromotion {
  private final Function function;
  private final Instruction alloca;
  private final Type type;
  private final Map<Local, Term> storedLast = new HashMap<>();
  private final Map<Local, Term> substitutes = new LinkedHashMap<>();
  private final Set<Local> askedAtEntry = new LinkedHashSet<>();
  private final Deque<Local> pending = new ArrayDeque<>();

  AllocaPromotion(Function function, Instruction alloca) {
    this.function = function;
    this.alloca = alloca;
    this.type = (Type) alloca.operation().items().get(0);
  }

  void applyTo(BodyChanges body) {
    List<Instruction> users = function.uses().users(alloca.id());
    for (Instruction user : users) {
      Local block = function.uses().home(user);
      if (user.is("store")) {
        storedLast.put(block, user.operation().operand(0).value());
      } else if (user.is("load")) {
        substitutes.put(user.id(), latestIn(block));
      }
      body.delete(user.id());
    }
    body.delete(alloca.id());
    Map<Local, List<Phi.Incoming>> phis = phis();
    dropTrivial(phis);
    phis.forEach(
        (block, entries) ->
            body.addPhi(block, new Instruction(phiOf(block), true, Phi.of(type, entries))));
    substitutes.forEach(body::replace);
  }

  /** What was stored in a block so far, or else a phi at its start. */
  private Term latestIn(Local block) {
    Term stored = storedLast.get(block);
    if (stored == null && askedAtEntry.add(block)) {
      pending.add(block);
    }
    return stored == null ? phiOf(block) : stored;
  }

  private Local phiOf(Local block) {
    return block.derive("phi" + alloca.id().id());
  }

  private Map<Local, List<Phi.Incoming>> phis() {
    Map<Local, List<Phi.Incoming>> phis = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Local block = pending.remove();
      phis.put(
          block,
          function.flow().predecessors(block).stream()
              .map(p -> new Phi.Incoming(latestIn(p), p))
              .toList());
    }
    return phis;
  }

  /** A phi that has one value besides itself is that value, and one with none is zero. */
  private void dropTrivial(Map<Local, List<Phi.Incoming>> phis) {
    for (int before = -1; before != phis.size(); ) {
      before = phis.size();
      phis.entrySet().removeIf(phi -> replaceIfTrivial(phiOf(phi.getKey()), phi.getValue()));
    }
  }

  private boolean replaceIfTrivial(Local phi, List<Phi.Incoming> entries) {
    Set<Term> values = new HashSet<>();
    entries.forEach(entry -> values.add(Substitution.follow(substitutes, entry.value())));
    values.remove(phi);
    if (values.size() <= 1) {
      substitutes.put(phi, values.stream().findAny().orElse(Constants.zero(type)));
    }
    return values.size() <= 1;
  }
}
