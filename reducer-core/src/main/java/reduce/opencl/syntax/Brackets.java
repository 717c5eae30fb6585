package reduce.opencl.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Which brackets match. One that has no partner counts as a token like any other. */
public final class Brackets {
  private static final Map<String, String> OPENERS = Map.of(")", "(", "]", "[", "}", "{");

  private final int[] ends;

  public Brackets(List<Token> tokens) {
    ends = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < ends.length; i++) {
      ends[i] = i + 1;
      Token token = tokens.get(i);
      if (token.is("(") || token.is("[") || token.is("{")) {
        open.push(i);
      } else if (OPENERS.containsKey(token.text())) {
        // A stray parenthesis must not cost the braces around it their match.
        while (token.is("}") && !open.isEmpty() && !tokens.get(open.element()).is("{")) {
          open.pop();
        }
        if (!open.isEmpty() && tokens.get(open.element()).is(OPENERS.get(token.text()))) {
          ends[open.pop()] = i + 1;
        }
      }
    }
  }

  /** The position after a token, or after the whole bracket that it opens. */
  public int after(int position) {
    return ends[position];
  }
}
