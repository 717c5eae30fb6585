package reduce.opencl.preprocess;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Place;
import reduce.opencl.syntax.Token;

/** The macros that are defined at some point of a source, and their expansion. */
public final class Macros {
  /** Expansion stops at this many steps or levels, and leaves the rest as it is. */
  private static final int MAX_STEPS = 2_000_000;

  private static final int MAX_DEPTH = 200;

  /** A token, with the macros that it came out of, which must not expand it again. */
  private record Piece(Token token, Set<String> origins) {}

  private final Map<String, Macro> macros = new HashMap<>();
  private int steps;

  /** The macros of a command, and the versions that every compiler defines. */
  public Macros(Environment environment) {
    Lexer.header(Place.COMMAND, environment.definitions()).stream()
        .filter(Token::isDirective)
        .forEach(line -> obey(Directive.of(line)));
  }

  /** Defines or undefines a macro; false if the directive does neither. */
  public boolean obey(Directive directive) {
    List<Token> operands = directive.operands();
    if (directive.name().equals("define") && !operands.isEmpty()) {
      macros.put(directive.subject(), Macro.of(operands.subList(1, operands.size())));
      return true;
    } else if (directive.name().equals("undef")) {
      macros.remove(directive.subject());
      return true;
    }
    return false;
  }

  public boolean isDefined(String name) {
    return macros.containsKey(name);
  }

  public List<Token> expand(List<Token> tokens) {
    List<Piece> pieces = tokens.stream().map(token -> new Piece(token, Set.of())).toList();
    return expand(pieces, 0).stream().map(Piece::token).toList();
  }

  private List<Piece> expand(List<Piece> pieces, int depth) {
    Deque<Piece> input = new ArrayDeque<>(pieces);
    List<Piece> output = new ArrayList<>();
    while (!input.isEmpty()) {
      Piece use = input.pop();
      Macro macro = macros.get(use.token().text());
      if (macro == null
          || use.origins().contains(use.token().text())
          || (macro.parameters() != null && (input.isEmpty() || !input.element().token().is("(")))
          || depth > MAX_DEPTH
          || steps > MAX_STEPS) {
        output.add(use);
        continue;
      }
      List<List<Piece>> arguments =
          macro.parameters() == null ? List.of() : arguments(macro, input);
      pushBack(substitute(use.token(), macro, arguments, depth), use, input);
    }
    return output;
  }

  /** An expansion is read again, together with what follows it. */
  private void pushBack(List<Piece> expansion, Piece use, Deque<Piece> input) {
    Set<String> origins = new HashSet<>(use.origins());
    origins.add(use.token().text());
    steps += expansion.size() + 1;
    for (int i = expansion.size() - 1; i >= 0; i--) {
      Piece piece = expansion.get(i);
      Token token = i == 0 ? piece.token().withSpace(use.token().space()) : piece.token();
      input.push(new Piece(token, union(piece.origins(), origins)));
    }
  }

  private static Set<String> union(Set<String> some, Set<String> others) {
    return others.containsAll(some)
        ? others
        : Stream.concat(some.stream(), others.stream()).collect(toSet());
  }

  private static List<List<Piece>> arguments(Macro macro, Deque<Piece> input) {
    List<List<Piece>> arguments = new ArrayList<>();
    List<Piece> argument = new ArrayList<>();
    input.pop();
    int open = 1;
    while (open > 0 && !input.isEmpty()) {
      Piece piece = input.pop();
      open += piece.token().is("(") ? 1 : piece.token().is(")") ? -1 : 0;
      if (open == 0 || (open == 1 && piece.token().is(",") && !macro.takesRest(arguments.size()))) {
        arguments.add(argument);
        argument = new ArrayList<>();
      } else {
        argument.add(piece);
      }
    }
    return arguments;
  }

  private List<Piece> substitute(Token use, Macro macro, List<List<Piece>> arguments, int depth) {
    List<Token> body = macro.body();
    List<Piece> output = new ArrayList<>();
    boolean leftIsEmpty = true;
    for (int i = 0; i < body.size(); i++) {
      Token token = body.get(i);
      int index = macro.parameterIndex(token);
      boolean isPasted = i > 0 && body.get(i - 1).is("##");
      boolean hasNext = i + 1 < body.size();
      if (token.is("##")
          || (token.is("#") && hasNext && macro.parameterIndex(body.get(i + 1)) >= 0)) {
        continue;
      }
      List<Piece> pieces = List.of(new Piece(expandedAt(use, token), Set.of()));
      if (index >= 0) {
        pieces = index < arguments.size() ? arguments.get(index) : List.of();
        if (i > 0 && body.get(i - 1).is("#")) {
          pieces = List.of(quoted(pieces, use.place()));
        } else if (!isPasted && !(hasNext && body.get(i + 1).is("##"))) {
          pieces = expand(pieces, depth + 1);
        }
      }
      if (isPasted && !leftIsEmpty) {
        paste(output, pieces, macro.takesRest(index));
      } else {
        append(output, pieces, token.space());
        leftIsEmpty = pieces.isEmpty();
      }
    }
    return output;
  }

  private static Token expandedAt(Token use, Token ofBody) {
    Place place = use.place();
    return ofBody.withPlace(place == null ? null : place.expanding(use.text(), ofBody.place()));
  }

  private static void append(List<Piece> output, List<Piece> pieces, String space) {
    for (int i = 0; i < pieces.size(); i++) {
      Piece piece = pieces.get(i);
      String blank = (i == 0 ? space : piece.token().space()).isEmpty() ? "" : " ";
      output.add(new Piece(piece.token().withSpace(blank), piece.origins()));
    }
  }

  private static void paste(List<Piece> output, List<Piece> right, boolean isRest) {
    Token left = output.get(output.size() - 1).token();
    if (isRest && left.is(",")) {
      // `, ## __VA_ARGS__` loses its comma when there are no arguments.
      output.subList(output.size() - (right.isEmpty() ? 1 : 0), output.size()).clear();
      output.addAll(right);
    } else if (!right.isEmpty()) {
      String joined = left.space() + left.text() + right.get(0).token().text();
      List<Token> pasted = Lexer.fragment(joined);
      if (!pasted.isEmpty()) {
        output.remove(output.size() - 1);
        pasted.forEach(token -> output.add(new Piece(token.withPlace(left.place()), Set.of())));
      }
      output.addAll(right.subList(1, right.size()));
    }
  }

  private static Piece quoted(List<Piece> pieces, @Nullable Place place) {
    String text =
        pieces.stream()
            .map(piece -> (piece.token().space().isEmpty() ? "" : " ") + piece.token().text())
            .collect(joining());
    String literal = '"' + text.strip().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    return new Piece(new Token(Token.NEW, Token.Sort.QUOTED, literal, "", place), Set.of());
  }
}
