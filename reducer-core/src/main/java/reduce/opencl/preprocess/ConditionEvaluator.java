package reduce.opencl.preprocess;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import reduce.opencl.parse.Parser;
import reduce.opencl.syntax.Constants;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/** Evaluates the condition of an {@code #if} or its kin. One that makes no sense is false. */
public final class ConditionEvaluator {
  /** The compiler defines these for what its target has, and most targets have most. */
  private static final Pattern FEATURE = Pattern.compile("cl_khr_\\w+|__opencl_c_\\w+");

  private ConditionEvaluator() {}

  public static boolean holds(Directive directive, Macros macros) {
    if (directive.name().endsWith("def")) {
      return isDefined(directive.subject(), macros) != directive.name().endsWith("ndef");
    }
    if (directive.name().equals("else")) {
      return true;
    }
    String expression =
        macros.expand(withoutDefined(directive.operands(), macros)).stream()
            .map(token -> token.isWord() ? truth(isDefined(token.text(), macros)) : token.text())
            .collect(joining(" "));
    Node function = Parser.parse(Lexer.file("int x = " + expression + ";"), Dialect.C);
    return function
        .walk(NodeKind.INITIALIZER)
        .anyMatch(initializer -> Constants.value(initializer.last()) != 0);
  }

  private static boolean isDefined(String name, Macros macros) {
    return macros.isDefined(name) || FEATURE.matcher(name).matches();
  }

  private static String truth(boolean value) {
    return value ? "1" : "0";
  }

  private static List<Token> withoutDefined(List<Token> tokens, Macros macros) {
    List<Token> output = new ArrayList<>();
    boolean asked = false;
    for (Token token : tokens) {
      if (token.is("defined")) {
        asked = true;
      } else if (asked && token.isWord()) {
        output.addAll(Lexer.fragment(truth(isDefined(token.text(), macros))));
        asked = false;
      } else {
        output.add(token);
      }
    }
    return output;
  }
}
