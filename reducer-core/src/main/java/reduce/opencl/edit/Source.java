package reduce.opencl.edit;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.engine.Size;
import reduce.opencl.parse.Parser;
import reduce.opencl.parse.Resolver;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Token;

/**
 * An immutable file of OpenCL C or its family, whose tree is built when it is first asked for. Only
 * {@link #toString} is public API. The other members serve the built-in passes, and any release may
 * change them.
 */
@SuppressWarnings("exports") // The members for the passes name internal types.
public final class Source {
  private final List<Token> tokens;
  private final Dialect dialect;
  private final int nextId;
  private final State state;
  private @Nullable Analysis analysis;
  private @Nullable Set<String> flaws;
  private @Nullable Set<String> words;

  private enum State {
    AS_READ,
    EDITED,
    FORMATTED
  }

  private record Analysis(Node tree, List<Symbol> symbols) {}

  private Source(List<Token> tokens, Dialect dialect, int nextId, State state) {
    this.dialect = dialect;
    this.tokens = tokens;
    this.nextId = nextId;
    this.state = state;
  }

  public static Source of(String text) {
    return of(text, Dialect.OPENCL);
  }

  public static Source of(String text, Dialect dialect) {
    return numbered(Lexer.file(text), dialect, 0, State.AS_READ);
  }

  /** The next version of this source. */
  Source with(List<Token> edited) {
    return numbered(edited, dialect, nextId, isAsRead() ? State.EDITED : state);
  }

  /** Tokens that are new, or are second copies, get ids. */
  private static Source numbered(List<Token> edited, Dialect dialect, int nextId, State state) {
    List<Token> numbered = new ArrayList<>(edited.size());
    BitSet seen = new BitSet();
    int next = nextId;
    for (Token token : edited) {
      Token unique = token.id() == Token.NEW || seen.get(token.id()) ? token.withId(next++) : token;
      seen.set(unique.id());
      numbered.add(unique);
    }
    return new Source(numbered, dialect, next, state);
  }

  /** This source, and every version after it, laid out by the formatter. */
  public Source formatted() {
    return new Source(tokens, dialect, nextId, State.FORMATTED);
  }

  public boolean isAsRead() {
    return state == State.AS_READ;
  }

  public boolean isFormatted() {
    return state == State.FORMATTED;
  }

  public Dialect dialect() {
    return dialect;
  }

  public List<Token> tokens() {
    return tokens;
  }

  public Size size() {
    long complexity = 0;
    long bytes = 0;
    for (Token token : tokens) {
      complexity += complexity(token);
      bytes += token.isWord() && !Keywords.isReserved(token.text()) ? 1 : token.text().length();
    }
    return new Size(tokens.size() - 1L, complexity, bytes);
  }

  /**
   * Zero and {@code void} are simplest, then one and {@code int}, then other literals and scalars.
   */
  private static int complexity(Token token) {
    return switch (token.text()) {
      case "0", "void" -> 0;
      case "1", "int" -> 1;
      default -> token.isWord() && !Keywords.isScalar(token.text()) ? 3 : 2;
    };
  }

  public Node tree() {
    return analysis().tree();
  }

  public Stream<Node> nodes(NodeKind kind) {
    return tree().walk(kind);
  }

  public Stream<Node> expressions() {
    return tree().walk().filter(node -> node.kind().isExpression());
  }

  public Stream<FunctionDefinition> functions() {
    return nodes(NodeKind.FUNCTION).map(FunctionDefinition::new);
  }

  public List<Symbol> symbols() {
    return analysis().symbols();
  }

  public Stream<Symbol> symbols(Symbol.Role role) {
    return symbols().stream().filter(symbol -> symbol.is(role));
  }

  public Set<String> flaws() {
    if (flaws == null) {
      flaws = FlawFinder.of(this);
    }
    return flaws;
  }

  /** A name that the source does not use, and that no other token's id leads to. */
  public String freshName(Node origin) {
    if (words == null) {
      words = tokens.stream().filter(Token::isWord).map(Token::text).collect(toSet());
    }
    String name = "value" + tokens.get(origin.anchor()).id();
    while (words.contains(name)) {
      name += "_";
    }
    return name;
  }

  private Analysis analysis() {
    if (analysis == null) {
      Node tree = Parser.parse(tokens, dialect);
      analysis = new Analysis(tree, Resolver.resolve(tree));
    }
    return analysis;
  }

  /** The file's text. */
  @Override
  public String toString() {
    if (isFormatted()) {
      return Formatter.format(this);
    }
    StringBuilder text = new StringBuilder();
    tokens.forEach(token -> text.append(token.space()).append(token.text()));
    return text.toString();
  }
}
