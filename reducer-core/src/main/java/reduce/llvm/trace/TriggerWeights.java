package reduce.llvm.trace;

import java.util.List;
import java.util.stream.Stream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.ir.Variable;
import reduce.llvm.passes.Suspects;
import reduce.origin.Shortlist;

/**
 * How likely a part of a result is to be the trigger, and not only there to hold it or to use it.
 * The numbers are guesses, and only their order is meant.
 */
record TriggerWeights(Suspects suspects) {
  private static final double FRAME = 0.5;
  private static final double GLUE = 1;
  private static final double FILLER = 1.5;
  private static final double SUPPORT = 2;
  private static final double COMMON = 3;
  private static final double UNUSUAL = 5;

  /** Of an instruction as it is now, given what it was in the input. */
  double of(Instruction now, Instruction was) {
    Operation operation = now.operation();
    // A builtin that was written out still does what it did. Any other swap left a filler.
    boolean isSame = was.is(operation.opcode()) || was.operation().isCall();
    boolean isNamed = suspects.include(now) || (isSame && suspects.include(was));
    return (isSame ? byOpcode(operation) : FILLER)
        + (hasAttachment(operation.tail()) ? UNUSUAL : 0)
        + (isNamed ? Shortlist.NAMED : 0);
  }

  private static double byOpcode(Operation operation) {
    if (operation.items().stream().anyMatch(item -> !item.find(Operation.class).isEmpty())) {
      return UNUSUAL;
    }
    return switch (operation.opcode()) {
      case "ret", "unreachable" -> operation.operands().isEmpty() ? FRAME : GLUE;
      case "br" -> operation.operands().size() > 1 ? SUPPORT : GLUE;
      case "alloca" -> SUPPORT;
      case "load", "store", "getelementptr", "bitcast", "add", "icmp" -> COMMON;
      case "call" -> operation.callee().map(TriggerWeights::ofCall).orElse(UNUSUAL);
      default -> UNUSUAL;
    };
  }

  /** A shader gets every value from a resource, as a kernel does from a parameter. */
  private static double ofCall(Symbol callee) {
    if (callee.text().matches("@llvm\\.(?:spv|dx)\\.resource\\.(?:handle|getpointer).*")) {
      return SUPPORT;
    }
    return callee.looksBuiltin() ? UNUSUAL : COMMON;
  }

  /** Metadata that outlasts a search is needed. */
  private static boolean hasAttachment(List<Term> modifiers) {
    return Terms.only(Modifier.class, modifiers).stream()
        .map(Modifier::kind)
        .anyMatch(kind -> kind.startsWith("!") && !kind.equals(Modifier.DEBUG_LOCATION));
  }

  /** Of a function's head. */
  double ofHead(Function function, Symbol formerName) {
    // A shader's entry point must keep its attributes, whatever the bug.
    boolean hasAttributes =
        Terms.modifier(function.suffix(), Modifier.ATTRIBUTES).isPresent()
            && !formerName.text().equals("@main");
    boolean isBare =
        function.parameters().isEmpty()
            && function.result().equals(Types.VOID)
            && function.suffix().isEmpty()
            && function.prefix().size() <= (function.isKernel() ? 1 : 0)
            && !function.name().equals(formerName);
    double weight =
        hasAttachment(function.suffix()) || hasAttributes ? COMMON : isBare ? FRAME : GLUE;
    // An instruction with the type tells more than the parameter that feeds it.
    boolean isOnlyHere =
        hasNamedType(function.type().find(Type.class).stream())
            && function.instructions().stream().noneMatch(suspects::include);
    return isOnlyHere ? Shortlist.NAMED : weight;
  }

  /** Of a declared function that nothing uses, and so is needed for its own sake. */
  double ofUnused(Function declared, Symbol formerName) {
    return UNUSUAL + bonus(declared, formerName);
  }

  /** Of anything but a function. */
  double of(Entity entity, Symbol formerName) {
    if (entity instanceof Variable variable) {
      boolean holdsAddress =
          variable.content().value().find(Symbol.class).stream().anyMatch(Symbol::isGlobal);
      return (holdsAddress ? UNUSUAL : SUPPORT) + bonus(entity, formerName);
    } else if (!(entity instanceof Definition definition)) {
      return UNUSUAL;
    } else if (formerName.isMetadata()) {
      return definition.value() instanceof BracketedList node ? ofNode(node, formerName) : 0;
    } else if (formerName.isType()) {
      return GLUE + bonus(entity, formerName);
    }
    return formerName.isGlobal() || formerName.text().startsWith(Definition.ASSEMBLY) ? UNUSUAL : 0;
  }

  private static double ofNode(BracketedList node, Symbol name) {
    return switch (node.kind()) {
      case "" -> name.isNumbered() ? 0 : name.text().startsWith("!llvm.") ? FRAME : GLUE;
      case "DIFile", "DILocation", "DIGlobalVariableExpression" -> 0;
      case "DICompileUnit" -> GLUE;
      case "DIBasicType", "DISubprogram", "DISubroutineType", "DILexicalBlock" -> GLUE + FRAME;
      default -> COMMON;
    };
  }

  private double bonus(Entity entity, Symbol formerName) {
    return suspects.include(formerName) || hasNamedType(entity) ? Shortlist.NAMED : 0;
  }

  /** Whether an entity spells a type that the failure names. */
  boolean hasNamedType(Entity entity) {
    return hasNamedType(entity.find(Type.class).stream());
  }

  private boolean hasNamedType(Stream<Type> types) {
    return types.anyMatch(suspects::include);
  }
}
