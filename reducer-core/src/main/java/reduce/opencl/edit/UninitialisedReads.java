package reduce.opencl.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.opencl.syntax.ControlFlow;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/** Repair: a variable that has lost the assignment before its first read starts at zero. */
final class UninitialisedReads {
  private UninitialisedReads() {}

  /** The local variables that may be read before they are given a value. */
  static Stream<Symbol> in(Source source) {
    return source
        .symbols(Symbol.Role.VARIABLE)
        .filter(variable -> startsUndefined(variable) && isReadUndefined(variable));
  }

  static String flaw(Symbol variable) {
    return "uninitialised " + variable.name().id();
  }

  static Source zero(Source before, Source after) {
    return Splicer.apply(
        after,
        in(after)
            .filter(variable -> !before.flaws().contains(flaw(variable)))
            .filter(variable -> !variable.type().is(Type.Shape.POINTER))
            .map(UninitialisedReads::initializer)
            .toList());
  }

  private static Splice initializer(Symbol variable) {
    String zero = variable.type().isArithmetic() ? " = 0" : " = {0}";
    return Splice.insert(Declarations.declarator(variable.name()).to(), Lexer.fragment(zero));
  }

  private static boolean startsUndefined(Symbol variable) {
    Node name = variable.name();
    Type type = variable.type();
    return variable.isLocal()
        && Declarations.value(name).isEmpty()
        && !Declarations.isDeclared(name, "static")
        && !type.space().equals("local")
        && type.isKnown()
        && !type.is(Type.Shape.OPAQUE);
  }

  private static boolean isReadUndefined(Symbol variable) {
    List<Node> writes = new ArrayList<>();
    for (Node use : variable.uses()) {
      Node part = Expressions.selection(use);
      if (isWrite(use, part)) {
        writes.add(part.parent());
      } else if (!part.parent().is(NodeKind.SIZEOF)
          && writes.stream().noneMatch(write -> reaches(write, use, variable))) {
        return true;
      }
    }
    return false;
  }

  /** Whoever gets the address of a variable may write to it. */
  private static boolean isWrite(Node use, Node part) {
    return use.is(NodeKind.MENTION)
        || (part.parent().is(NodeKind.ASSIGNMENT, "=") && part.isFirst())
        || part.parent().is(NodeKind.PREFIX, "&")
        || part.type().is(Type.Shape.ARRAY)
        || Expressions.isCallee(part);
  }

  /** Whether a write comes before a read, and no {@code if} lets a scalar skip it. */
  private static boolean reaches(Node write, Node read, Symbol variable) {
    if (!write.is(NodeKind.ASSIGNMENT)) {
      return true;
    }
    return !write.contains(read)
        && (!variable.type().is(Type.Shape.SCALAR)
            || write
                .ancestors()
                .takeWhile(outer -> !outer.contains(read))
                .noneMatch(outer -> outer.is(NodeKind.IF) && maySkip(outer, variable)));
  }

  private static boolean maySkip(Node choice, Symbol variable) {
    return choice.children().size() == 2
        || choice.children().stream()
            .skip(1)
            .filter(ControlFlow::completes)
            .anyMatch(arm -> !variable.isUsedIn(arm) && !variable.isUsedIn(choice.child(0)));
  }
}
