package reduce.opencl.preprocess;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.opencl.syntax.Brackets;
import reduce.opencl.syntax.Token;

/**
 * What a {@code #define} defines.
 *
 * @param parameters null for a macro that takes no parentheses
 */
record Macro(@Nullable List<String> parameters, boolean isVariadic, List<Token> body) {
  /** Reads what follows the macro's name. */
  static Macro of(List<Token> rest) {
    if (rest.isEmpty() || !rest.get(0).is("(") || !rest.get(0).space().isEmpty()) {
      return new Macro(null, false, rest);
    }
    int end = new Brackets(rest).after(0);
    List<String> parameters = new ArrayList<>();
    boolean isVariadic = false;
    for (int i = 1; i < end; i++) {
      isVariadic |= rest.get(i).is("...");
      if (rest.get(i).isWord()) {
        parameters.add(rest.get(i).text());
      } else if (rest.get(i).is("...") && !rest.get(i - 1).isWord()) {
        parameters.add("__VA_ARGS__");
      }
    }
    return new Macro(parameters, isVariadic, rest.subList(end, rest.size()));
  }

  /** The position of the parameter that a token of the body names, or -1. */
  int parameterIndex(Token token) {
    return parameters == null ? -1 : parameters.indexOf(token.text());
  }

  /** Whether the argument at a position takes all the rest, commas included. */
  boolean takesRest(int index) {
    return isVariadic && parameters != null && index == parameters.size() - 1;
  }
}
