package reduce.opencl.trace;

import reduce.opencl.passes.Suspects;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Symbol;
import reduce.origin.Shortlist;

/**
 * How much a node of a result speaks for its line as that of the trigger. The numbers are guesses,
 * and only their order is meant.
 */
record TriggerWeights(Suspects suspects) {
  private static final double FRAME = 0.2;
  private static final double DECLARATION = 1;
  private static final double COMMON = 1.5;
  private static final double TELLING = 3;
  private static final double UNUSUAL = 6;

  /** Of a node whose anchor the input spelt so. */
  double of(Node node, String spelling) {
    return switch (node.kind()) {
      case NAME -> ofName(node, spelling);
      case DECLARED -> isFrame(node) ? FRAME : DECLARATION;
      case TYPE_NAME -> node.symbol().isEmpty() && !Keywords.isScalar(spelling) ? 2 * FRAME : 0;
      case QUALIFIER, LITERAL, RETURN, MENTION -> FRAME;
      case BINARY, PREFIX, POSTFIX, ASSIGNMENT, INDEX, MEMBER, SIZEOF, LIST -> COMMON;
      case IF, CONDITIONAL, SWITCH, FOR, WHILE, DO, JUMP, CAST -> TELLING;
      case ATTRIBUTE -> spelling.equals("_Pragma") ? 0 : TELLING;
      case LAMBDA, UNKNOWN -> UNUSUAL;
      default -> 0;
    };
  }

  private double ofName(Node name, String spelling) {
    boolean isCalled = FunctionDefinition.callOf(name).isPresent();
    boolean isLocal = name.symbol().filter(Symbol::isLocal).isPresent();
    double bonus = !isLocal && suspects.include(spelling) ? Shortlist.NAMED : 0;
    if (!isCalled) {
      return FRAME + bonus;
    } else if (name.symbol().isPresent()) {
      return TELLING + bonus;
    }
    // Such a call is mostly there to give a value that the optimiser does not know.
    return (spelling.matches("get_(?:global|local|group|num)_\\w+") ? FRAME : UNUSUAL) + bonus;
  }

  /** A parameter that nothing uses is there for its own sake. */
  private static boolean isFrame(Node name) {
    return name.symbol()
        .filter(s -> s.is(Symbol.Role.FUNCTION) || (s.is(Symbol.Role.PARAMETER) && s.isUsed()))
        .isPresent();
  }
}
