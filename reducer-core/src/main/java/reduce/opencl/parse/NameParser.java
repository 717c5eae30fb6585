package reduce.opencl.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/** Reads names, which in C++ may have a scope and template arguments: {@code a::b<int>::c}. */
record NameParser(Parser parser, Cursor in) {
  /** Looking ahead for a closing angle gives up after this many tokens. */
  private static final int LONGEST_TEMPLATE_ARGUMENTS = 200;

  private static final Set<String> BETWEEN_COMPARISONS = Set.of("&&", "||", "?", "{");

  Node name(NodeKind kind) {
    int from = in.position();
    in.accept("typename");
    in.accept("::");
    List<Node> parts = new ArrayList<>();
    while (true) {
      in.accept("template");
      in.accept("~");
      in.require(in.peek(0).isWord());
      int anchor = in.next();
      if (in.token(anchor).is("operator")) {
        skipOperator();
      } else if (hasTemplateArguments(anchor)) {
        parts.add(templateArguments());
      }
      if (!in.at("::")) {
        return in.node(kind, from, anchor, parts);
      }
      Node scope = in.node(NodeKind.TYPE_NAME, from, anchor, parts);
      in.require(scope.height() < LONGEST_TEMPLATE_ARGUMENTS);
      parts = new ArrayList<>(List.of(scope));
      in.next();
    }
  }

  boolean hasTemplateArguments(int word) {
    return in.token(word + 1).is("<")
        && (in.isTemplate(in.token(word).text()) || mayBeTemplateOfHeader(word))
        && afterAngles(word + 1) > word + 1;
  }

  /** System headers are not read, so {@code vector<int>} must be told by its shape. */
  private boolean mayBeTemplateOfHeader(int word) {
    return (in.dialect().isCpp() || in.dialect() == Dialect.HLSL)
        && in.isName(word)
        && in.namesType(in.token(word).text()).isEmpty()
        && IntStream.range(word + 1, afterAngles(word + 1))
            .noneMatch(at -> BETWEEN_COMPARISONS.contains(in.token(at).text()));
  }

  Node templateArguments() {
    return in.list(
        NodeKind.TEMPLATE_ARGUMENTS,
        ">",
        () ->
            parser.types().startsAt(in.position())
                ? parser.types().type()
                : parser.expressions().templateArgument());
  }

  /** The position of the last word of the name that starts at a position. */
  int lastWord(int start) {
    int word = in.token(start).is("::") ? start + 1 : start;
    while (in.token(afterWord(word)).is("::")) {
      word = afterWord(word) + 1;
    }
    return word;
  }

  /** The position after a word and its template arguments. */
  int afterWord(int word) {
    return hasTemplateArguments(word) ? afterAngles(word + 1) : word + 1;
  }

  private int afterAngles(int opener) {
    int open = 0;
    for (int at = opener; at < opener + LONGEST_TEMPLATE_ARGUMENTS; at = in.after(at)) {
      Token token = in.token(at);
      if (token.is("<")) {
        open++;
      } else if (token.is(">") && --open == 0) {
        return at + 1;
      } else if (token.is(";") || token.is(")") || token.sort() == Token.Sort.END) {
        break;
      }
    }
    return opener;
  }

  private void skipOperator() {
    in.moveTo(in.after(in.next()));
    while (!in.at("(")) {
      in.require(!in.at(";") && !in.at("}") && !in.at("{"));
      in.next();
    }
  }
}
