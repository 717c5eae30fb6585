package reduce.llvm.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.model.IrModule;

/** Which elements of a module's metadata tuples the verifier lets go. */
final class TupleRules {
  /** Attachments whose nodes have a fixed shape, so they can go only as a whole. */
  private static final Set<String> RIGID =
      Set.of(
          "!tbaa",
          "!tbaa.struct",
          "!range",
          "!prof",
          "!fpmath",
          "!align",
          "!dereferenceable",
          "!dereferenceable_or_null",
          "!associated",
          "!absolute_symbol",
          "!type",
          "!annotation",
          "!callback",
          "!noalias.addrspace");

  private final IrModule module;

  /** How many leading elements of a tuple must stay as they are. */
  private final Map<Term, Integer> fixed = new HashMap<>();

  TupleRules(IrModule module) {
    this.module = module;
    module
        .entities()
        .flatMap(entity -> entity.find(Modifier.class).stream())
        .distinct()
        .forEach(this::noteAttachment);
    elements(DebugInfo.FLAGS).forEach(flag -> fixed.put(flag, Integer.MAX_VALUE));
    freeze(Stream.of(new Symbol("!llvm.errno.tbaa")));
    elements(new Symbol("!llvm.ident")).forEach(ident -> fixed.put(ident, 1));
    module.nodes().values().stream()
        .filter(DebugInfo::isVector)
        .flatMap(vector -> vector.field("elements").stream())
        .forEach(lanes -> fixed.put(lanes, 1));
  }

  private void noteAttachment(Modifier attachment) {
    List<Symbol> nodes = Terms.only(Symbol.class, attachment.terms());
    if (RIGID.contains(attachment.kind())) {
      freeze(nodes.stream());
    } else if (attachment.kind().equals("!noalias") || attachment.kind().equals("!alias.scope")) {
      nodes.stream().flatMap(list -> elements(list).stream()).forEach(this::noteScope);
    }
  }

  private void freeze(Stream<Symbol> roots) {
    module.reachableFrom(roots).forEach(node -> fixed.put(node, Integer.MAX_VALUE));
  }

  private void noteScope(Term scope) {
    fixed.put(scope, 2);
    elements(scope).stream().skip(1).limit(1).forEach(domain -> fixed.put(domain, 1));
  }

  private List<Term> elements(Term tuple) {
    return module.node(tuple).map(BracketedList::items).orElse(List.of());
  }

  boolean mayDrop(Symbol tuple, int index) {
    Term element = elements(tuple).get(index);
    boolean isVersion =
        DebugInfo.isIn(module) && module.node(element).filter(DebugInfo::isVersionFlag).isPresent();
    // A loop's node is no loop's node without its reference to itself.
    return index >= fixed.getOrDefault(tuple, 0)
        && !element.equals(tuple)
        && !tuple.equals(DebugInfo.UNITS)
        && !isVersion;
  }

  /** Whether any tuple would do in this one's place. */
  boolean isFree(Term tuple) {
    return module.node(tuple).filter(BracketedList::isTuple).isPresent()
        && ((Symbol) tuple).isNumbered()
        && !fixed.containsKey(tuple);
  }

  boolean isRigid(Symbol tuple) {
    return fixed.getOrDefault(tuple, 0) == Integer.MAX_VALUE;
  }
}
