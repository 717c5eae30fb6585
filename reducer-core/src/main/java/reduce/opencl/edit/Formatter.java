package reduce.opencl.edit;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Token;

/** Lays a source out in one style, from its tree. Comments are left out. */
final class Formatter {
  private static final int WIDTH = 100;
  private static final int CONTINUATION = 2;
  private static final String INDENT = "  ";
  private static final Set<String> TIGHT_BEFORE = Keywords.words(") ] , ; . -> ::");
  private static final Set<String> TIGHT_AFTER = Keywords.words("( [ . -> :: ~");

  private final List<Token> tokens;

  /** The indentation of each token that starts a line. */
  private final Map<Integer, Integer> lineStarts = new HashMap<>();

  private final BitSet afterBlankLine = new BitSet();

  /** The tokens with no blank before them. */
  private final BitSet tight = new BitSet();

  private Formatter(List<Token> tokens) {
    this.tokens = tokens;
  }

  static String format(Source source) {
    Formatter formatter = new Formatter(source.tokens());
    formatter.breakLines(source.tree(), 0);
    source.tree().walk().forEach(formatter::tighten);
    return formatter.print();
  }

  private void breakLines(Node node, int indent) {
    if (node.is(NodeKind.PARAMETERS)) {
      return;
    }
    boolean indents = node.is(NodeKind.BLOCK) || node.is(NodeKind.MEMBERS);
    for (Node child : node.children()) {
      int inner = indent;
      if (node.kind().isSequence() && !child.is(NodeKind.DECLARED)) {
        inner += indents && !Declarations.isAccessLabel(child) ? 1 : 0;
        lineStarts.put(child.from(), inner);
        afterBlankLine.set(child.to(), !indents && isParagraph(child));
      } else if (isBodyOnItsOwnLine(child)) {
        lineStarts.put(child.from(), ++inner);
        if (child.to() < node.to()) {
          lineStarts.put(child.to(), indent);
        }
      }
      breakLines(child, inner);
    }
    if (node.kind().isSequence() && !node.is(NodeKind.FILE) && !node.children().isEmpty()) {
      lineStarts.put(node.to() - 1, indent);
    }
    if (node.kind().isLoop() && node.from() < node.anchor()) {
      lineStarts.put(node.anchor(), indent);
    }
  }

  private static boolean isParagraph(Node declaration) {
    return declaration
        .walk()
        .anyMatch(part -> part.is(NodeKind.BLOCK) || part.is(NodeKind.MEMBERS));
  }

  private boolean isBodyOnItsOwnLine(Node node) {
    Node parent = node.parent();
    return parent.kind().isCompound()
        && node.kind().isStatement()
        && !node.is(NodeKind.BLOCK)
        && !(parent.is(NodeKind.FOR) && node.isFirst())
        && !(node.is(NodeKind.IF) && tokens.get(node.from() - 1).is("else"));
  }

  private void tighten(Node node) {
    switch (node.kind()) {
      case PREFIX, POINTER -> tight.set(node.anchor() + 1);
      case POSTFIX, CALL, INDEX, PARAMETERS, DIMENSION, ARGUMENTS -> tight.set(node.anchor());
      case DECLARED -> tight.set(node.anchor() + 1, node.to());
      case CAST -> tightenCast(node);
      case MENTION -> tight.set(node.to(), tight.get(node.to()) || tokens.get(node.to()).is("("));
      case SIZEOF, ATTRIBUTE -> tight.set(node.from() + 1, tokens.get(node.from() + 1).is("("));
      case LAMBDA -> tight.set(node.from() + 1);
      case LABELED -> tight.set(node.last().from() - 1);
      case DIRECTIVE -> tight.set(node.to() - 1, tokens.get(node.to() - 1).is(":"));
      case LIST, TEMPLATE_HEAD, TEMPLATE_ARGUMENTS -> {
        tight.set(node.anchor(), node.is(NodeKind.TEMPLATE_ARGUMENTS) || tight.get(node.anchor()));
        tight.set(node.anchor() + 1);
        tight.set(node.to() - 1);
      }
      case BLOCK, MEMBERS -> tight.set(node.to() - 1, node.children().isEmpty());
      case UNKNOWN ->
          IntStream.range(node.from(), node.to())
              .filter(position -> tokens.get(position).space().isEmpty())
              .forEach(tight::set);
      default -> {}
    }
  }

  private void tightenCast(Node cast) {
    Node type = cast.child(0);
    tight.set(cast.from() + 1, type.from() + 1);
    tight.set(type.to(), type.to() + 2);
  }

  private String print() {
    StringBuilder text = new StringBuilder();
    int indent = 0;
    int lineStart = 0;
    for (int i = 0; i < tokens.size() - 1; i++) {
      Token token = tokens.get(i);
      String gap = i == 0 ? "" : blankBefore(i);
      indent = lineStarts.getOrDefault(i, indent);
      if (i > 0 && token.isDirective()) {
        gap = "\n";
      } else if (i > 0 && (lineStarts.containsKey(i) || tokens.get(i - 1).isDirective())) {
        gap = (afterBlankLine.get(i) ? "\n\n" : "\n") + INDENT.repeat(indent);
      } else if (!gap.isEmpty() && text.length() - lineStart + widthOfPhrase(i) >= WIDTH) {
        gap = "\n" + INDENT.repeat(indent + CONTINUATION);
      }
      lineStart = gap.contains("\n") ? text.length() + gap.lastIndexOf('\n') + 1 : lineStart;
      text.append(gap).append(token.text());
    }
    return text.isEmpty() ? "" : text + "\n";
  }

  /** The width of what should stay on a line with a token: after a comma, the whole next item. */
  private int widthOfPhrase(int start) {
    boolean isItem = tokens.get(start - 1).is(",");
    int width = tokens.get(start).text().length();
    for (int i = start + 1; i < tokens.size() && width < WIDTH / 2; i++) {
      if (lineStarts.containsKey(i) || (isItem ? tokens.get(i - 1).is(",") : hasBlankBefore(i))) {
        break;
      }
      width += blankBefore(i).length() + tokens.get(i).text().length();
    }
    return width;
  }

  private String blankBefore(int position) {
    return hasBlankBefore(position) ? " " : "";
  }

  private boolean hasBlankBefore(int position) {
    Token left = tokens.get(position - 1);
    Token right = tokens.get(position);
    if (Lexer.wouldFuse(left, right) || left.is(",")) {
      return true;
    }
    boolean prefixesLiteral =
        left.isWord() && right.sort() == Token.Sort.QUOTED && right.space().isEmpty();
    return !tight.get(position)
        && !(prefixesLiteral && !Keywords.isReserved(left.text()))
        && !TIGHT_BEFORE.contains(right.text())
        && !TIGHT_AFTER.contains(left.text());
  }
}
