package reduce.opencl.passes;

import reduce.opencl.syntax.Node;

/** Estimates that several passes share. */
final class Risks {
  private Risks() {}

  /** The risk of replacing an expression. Large ones get less, so that they are tried first. */
  static double ofReplacing(Node expression) {
    return 0.25 + 0.5 / (1 + Math.sqrt(expression.length()));
  }
}
