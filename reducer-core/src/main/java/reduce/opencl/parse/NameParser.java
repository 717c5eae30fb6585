package reduce.opencl.parse;

import java.util.ArrayList;
import java.util.List;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/** Reads names, which in C++ may have a scope and template arguments: {@code a::b<int>::c}. */
record NameParser(Parser parser, Cursor in) {
  /** Looking ahead for a closing angle gives up after this many tokens. */
  private static final int LONGEST_TEMPLATE_ARGUMENTS = 200;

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
        && in.isTemplate(in.token(word).text())
        && afterAngles(word + 1) > word + 1;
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
