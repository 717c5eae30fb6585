package reduce.opencl.passes;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Brackets;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/**
 * Shrinks what the parser does not understand as plain text, by brackets and tokens. Outside OpenCL
 * the parser skims or misreads more, so there the same cuts are the last resort for all the code.
 */
public final class ShrinkUnknown implements Pass<Source, Rewrite> {
  private static final double LAST_RESORT_RISK = 0.9;
  private static final Set<String> CLOSERS = Set.of(")", "]", "}");

  private record Cut(String variant, double risk, List<Splice> splices) {
    Cut(String variant, double risk, int from, int to) {
      this(variant, risk, List.of(Splice.delete(from, to)));
    }
  }

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<Token> tokens = source.tokens();
    Brackets brackets = new Brackets(tokens);
    List<Edit<Rewrite>> edits = new ArrayList<>();
    BitSet unread = new BitSet();
    source
        .nodes(NodeKind.UNKNOWN)
        .forEach(unknown -> shrink(unknown, tokens, brackets, unread, edits));
    int end = source.dialect() == Dialect.OPENCL ? 0 : tokens.size() - 1;
    for (int at = unread.nextClearBit(0); at < end; at = unread.nextClearBit(at + 1)) {
      if (tokens.get(at).isDirective()) {
        shrinkDirective(tokens.get(at), at, edits);
      }
      for (Cut cut : cutsAt(at, end, tokens, brackets)) {
        edits.add(edit(tokens.get(at), cut, LAST_RESORT_RISK, Rewrite.Repair.CHECK));
      }
    }
    return edits.stream();
  }

  private static void shrink(
      Node unknown,
      List<Token> tokens,
      Brackets brackets,
      BitSet unread,
      List<Edit<Rewrite>> edits) {
    unknown
        .children(NodeKind.BLOCK)
        .forEach(
            block ->
                edits.add(Rewrite.edit(unknown, block.id(), 0.4, Splice.hoist(block, unknown))));
    Set<Integer> blocks = unknown.children(NodeKind.BLOCK).map(Node::from).collect(toSet());
    int at = unknown.from();
    while (at < unknown.to()) {
      unread.set(at);
      for (Cut cut : cutsAt(at, unknown.to(), tokens, brackets)) {
        edits.add(edit(unknown.token(at), cut, cut.risk(), Rewrite.Repair.NONE));
      }
      at = blocks.contains(at) ? brackets.after(at) : at + 1;
    }
  }

  /** The deletions that start at a token, and end by a limit. */
  private static List<Cut> cutsAt(int at, int limit, List<Token> tokens, Brackets brackets) {
    List<Cut> cuts = new ArrayList<>();
    int end = brackets.after(at);
    if (end > at + 2) {
      cuts.add(new Cut("inside", 0.4, at + 1, end - 1));
    }
    if (CLOSERS.contains(tokens.get(at).text())) {
      return cuts;
    }
    int comma = end;
    boolean startsItem =
        at > 0 && Set.of("(", "[", "{", "<", ",").contains(tokens.get(at - 1).text());
    while (startsItem && comma < limit && !endsItem(tokens.get(comma))) {
      comma = brackets.after(comma);
    }
    if (startsItem && comma < limit) {
      cuts.add(new Cut("item", 0.5, at, tokens.get(comma).is(",") ? comma + 1 : comma));
    }
    cuts.add(new Cut("one", 0.6, at, end));
    if (end < limit && !endsList(tokens.get(end))) {
      cuts.add(new Cut("two", 0.8, at, brackets.after(end)));
    }
    if (end > at + 2) {
      cuts.add(
          new Cut("unwrap", 0.8, List.of(Splice.delete(at, at + 1), Splice.delete(end - 1, end))));
    }
    return cuts;
  }

  private static boolean endsItem(Token token) {
    return token.is(",") || token.is(">") || endsList(token);
  }

  private static boolean endsList(Token token) {
    return token.is(";") || CLOSERS.contains(token.text());
  }

  /** A directive is one token to the parser. A pragma or a macro keeps its first word. */
  private static void shrinkDirective(Token line, int position, List<Edit<Rewrite>> edits) {
    List<Token> words = Lexer.fragment(line.text());
    if (words.size() < 2 || !Set.of("pragma", "define").contains(words.get(1).text())) {
      return;
    }
    Brackets brackets = new Brackets(words);
    for (int at = 3; at < words.size(); at++) {
      for (Cut cut : cutsAt(at, words.size(), words, brackets)) {
        BitSet gone = new BitSet();
        cut.splices().forEach(splice -> gone.set(splice.from(), splice.to()));
        String rest =
            IntStream.range(0, words.size())
                .filter(word -> !gone.get(word))
                .mapToObj(word -> words.get(word).space() + words.get(word).text())
                .collect(joining());
        Splice shorter = new Splice(position, position + 1, List.of(line.withText(rest)));
        Cut ofLine = new Cut(rest, LAST_RESORT_RISK, List.of(shorter));
        edits.add(edit(line, ofLine, ofLine.risk(), Rewrite.Repair.NONE));
      }
    }
  }

  private static Edit<Rewrite> edit(Token token, Cut cut, double risk, Rewrite.Repair repair) {
    return new Edit<>(
        "token " + token.id(), cut.variant(), risk, new Rewrite(cut.splices(), repair));
  }
}
