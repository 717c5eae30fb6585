package reduce.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import reduce.engine.Edit;

/** A document of {@link PlainText}: words, quoted strings, signs and line ends. */
public final class Text {
  private static final Pattern TOKEN =
      Pattern.compile(
          "([ \\t]*+)(\\r?\\n|[%@$]?\\w++|\\P{ASCII}++|\"[^\"\\\\\\n]*+\"|.|\\z)", Pattern.DOTALL);
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";

  /** A token, with the blanks before it and an id that outlasts edits. */
  private record Token(int id, String blanks, String spelling) {}

  private final List<Token> tokens;

  private Text(List<Token> tokens) {
    this.tokens = tokens;
  }

  static Text of(String text) {
    List<Token> tokens = new ArrayList<>();
    for (Matcher match = TOKEN.matcher(text); match.find() && !match.group().isEmpty(); ) {
      tokens.add(new Token(tokens.size(), match.group(1), match.group(2)));
    }
    return new Text(tokens);
  }

  int length() {
    return tokens.size();
  }

  long visibleTokens() {
    return tokens.stream().filter(token -> !token.spelling().isBlank()).count();
  }

  String spelling(int position) {
    return tokens.get(position).spelling();
  }

  boolean endsLine(int position) {
    return spelling(position).endsWith("\n");
  }

  List<Span> lines() {
    List<Span> lines = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < length(); i++) {
      if (endsLine(i) || i == length() - 1) {
        lines.add(new Span(start, i + 1));
        start = i + 1;
      }
    }
    return lines;
  }

  /** Each pair of matching brackets with what it holds, in the order that they close. */
  List<Span> brackets() {
    List<Span> pairs = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < length(); i++) {
      int kind = indexIn(CLOSERS, i);
      if (indexIn(OPENERS, i) >= 0) {
        open.push(i);
      } else if (kind >= 0 && !open.isEmpty() && indexIn(OPENERS, open.element()) == kind) {
        pairs.add(new Span(open.pop(), i + 1));
      }
    }
    return pairs;
  }

  /** For each position, the one after its token, or after the whole bracket that opens there. */
  int[] ends() {
    int[] ends = IntStream.rangeClosed(1, length()).toArray();
    brackets().forEach(pair -> ends[pair.from()] = pair.to());
    return ends;
  }

  /** An edit that is known by the token at a position. */
  Edit<Cut> edit(int position, String variant, double risk, Cut cut) {
    return new Edit<>(Integer.toString(tokens.get(position).id()), variant, risk, cut);
  }

  /** Deletes tokens. Their neighbours stay apart, and their line keeps its indentation. */
  Text without(BitSet positions) {
    List<Token> kept = new ArrayList<>();
    for (int i = positions.nextClearBit(0); i < length(); i = positions.nextClearBit(i + 1)) {
      Token token = tokens.get(i);
      int gap = positions.previousClearBit(i - 1) + 1;
      if (gap < i && !endsLine(i - 1) && !endsLine(i)) {
        String blanks = token.blanks();
        if (gap == 0 || endsLine(gap - 1)) {
          blanks = tokens.get(gap).blanks();
        } else if (blanks.isEmpty() && isWord(gap - 1) && isWord(i)) {
          blanks = " ";
        }
        token = new Token(token.id(), blanks, token.spelling());
      }
      kept.add(token);
    }
    return new Text(kept);
  }

  boolean isWord(int position) {
    String spelling = spelling(position);
    return !spelling.isEmpty()
        && Character.isJavaIdentifierPart(spelling.charAt(spelling.length() - 1));
  }

  private int indexIn(String brackets, int position) {
    return spelling(position).length() == 1 ? brackets.indexOf(spelling(position)) : -1;
  }

  @Override
  public String toString() {
    return tokens.stream()
        .map(token -> token.blanks() + token.spelling())
        .collect(Collectors.joining());
  }
}
