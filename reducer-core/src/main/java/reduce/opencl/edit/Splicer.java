package reduce.opencl.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Place;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Makes splices. Where they overlap, the outer or earlier one wins. */
final class Splicer {
  private static final Comparator<Splice> OUTER_FIRST =
      Comparator.comparingInt(Splice::from)
          .thenComparing(splice -> splice.to() > splice.from())
          .thenComparing(Splice::to, Comparator.reverseOrder());
  private static final Set<String> LIST_STARTS = Keywords.words("( { [ < , :");
  private static final Set<String> LIST_ENDS = Keywords.words(") } ] > ;");

  private final List<Token> output = new ArrayList<>();

  private Splicer() {}

  static Source apply(Source source, List<Splice> splices) {
    if (splices.isEmpty()) {
      return source;
    }
    List<Token> tokens = source.tokens();
    Splicer splicer = new Splicer();
    int done = 0;
    for (Splice splice : splices.stream().sorted(OUTER_FIRST).toList()) {
      if (splice.from() >= done) {
        splicer.append(tokens.subList(done, splice.from()));
        splicer.append(inPlaceOf(tokens.get(splice.from()), located(splice, source)));
      }
      done = Math.max(done, splice.to());
    }
    splicer.append(tokens.subList(done, tokens.size()));
    return source.with(splicer.output);
  }

  /** Code that an edit writes stands for the code that it replaces. */
  private static List<Token> located(Splice splice, Source source) {
    List<Token> old = source.tokens();
    Place place = splice.to() > splice.from() ? old.get(splice.from()).place() : null;
    return splice.tokens().stream()
        .flatMap(token -> spelt(token, source.dialect()))
        .map(token -> token.place() == null ? token.withPlace(place) : token)
        .toList();
  }

  /** The passes write types by OpenCL's names. */
  private static Stream<Token> spelt(Token token, Dialect dialect) {
    boolean isWritten = token.id() == Token.NEW && token.place() == null;
    String spelling = isWritten ? dialect.spell(token.text()) : token.text();
    return token.is(spelling)
        ? Stream.of(token)
        : Lexer.fragment(token.space() + spelling).stream();
  }

  /** The first new token starts where the old one did. */
  private static List<Token> inPlaceOf(Token old, List<Token> tokens) {
    if (tokens.isEmpty() || tokens.get(0).is(",")) {
      return tokens;
    }
    List<Token> placed = new ArrayList<>(tokens);
    placed.set(0, tokens.get(0).withSpace(old.space()));
    return placed;
  }

  private void append(List<Token> run) {
    for (int i = 0; i < run.size(); i++) {
      Token token = run.get(i);
      if (output.isEmpty()) {
        output.add(token);
      } else if (i > 0 || !mendsComma(token)) {
        output.add(keptApart(output.get(output.size() - 1), token));
      }
    }
  }

  /**
   * Takes away a comma that a splice has left at either end of a list; true if it is this token.
   */
  private boolean mendsComma(Token next) {
    String last = output.get(output.size() - 1).text();
    if (last.equals(",") && LIST_ENDS.contains(next.text())) {
      output.remove(output.size() - 1);
    }
    return next.is(",") && LIST_STARTS.contains(last);
  }

  private static Token keptApart(Token last, Token next) {
    if (last.isDirective() || next.isDirective()) {
      boolean breaks = next.space().startsWith("\n") || next.space().startsWith("\r\n");
      return breaks ? next : next.withSpace("\n" + next.space());
    }
    return next.space().isEmpty() && Lexer.wouldFuse(last, next) ? next.withSpace(" ") : next;
  }
}
