package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.chains.Chains;
import reduce.chains.TokenChains;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.lex.Token;
import reduce.llvm.model.IrModule;

/** Deletes a link of a long chain of metadata nodes, or of brackets such as a constant's. */
final class ShortenChains implements IrPass {
  private record Link(String node, Change deletion) {}

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Link> links = new ArrayList<>(betweenNodes(module));
    module.entries().forEach((name, entry) -> addNested(name, entry.text(), links));
    double risk = Chains.riskAmong(links.size());
    return links.stream().map(link -> new Edit<>(link.node(), "", risk, link.deletion()));
  }

  /** A node counts as being only as deep as its shortest path, so a dense graph has no chain. */
  private static List<Link> betweenNodes(IrModule module) {
    List<Symbol> reached = new ArrayList<>(module.entries().keySet());
    reached.removeIf(ShortenChains::isNode);
    Map<Symbol, Symbol> parents = new HashMap<>();
    for (int i = 0; i < reached.size(); i++) {
      for (Symbol next : module.references(reached.get(i))) {
        if (isNode(next) && parents.putIfAbsent(next, reached.get(i)) == null) {
          reached.add(next);
        }
      }
    }
    reached.removeIf(name -> !isNode(name) || module.node(name).isEmpty());
    parents.values().removeIf(parent -> !isNode(parent));
    return Chains.pathsDown(reached, parents).stream()
        .flatMap(path -> Chains.linksAlong(path, name -> kindOf(module, name)).stream())
        .map(link -> new Link(link.from().text(), draft -> draft.redirect(link.from(), link.to())))
        .toList();
  }

  private static boolean isNode(Symbol name) {
    return name.isMetadata() && name.isNumbered();
  }

  private static String kindOf(IrModule module, Symbol name) {
    BracketedList node = module.node(name).orElseThrow();
    return node.kind() + node.field("tag").map(Term::text).orElse("");
  }

  /** The cuts are made in the text, since the parser keeps the deepest entities as they are. */
  private static void addNested(Symbol name, String text, List<Link> links) {
    if (!mayBeDeep(text)) {
      return;
    }
    List<Token> tokens =
        Stream.iterate(Token.first(text), token -> token.kind() != Token.Kind.END, Token::next)
            .toList();
    Map<String, Integer> repeats = new HashMap<>();
    for (List<TokenChains.Range> link :
        new TokenChains(tokens.stream().map(Token::text).toList()).nested().toList()) {
      List<TokenChains.Range> cuts =
          link.stream()
              .map(
                  part ->
                      new TokenChains.Range(
                          tokens.get(part.from()).start(), tokens.get(part.to()).start()))
              .toList();
      // By content, since positions shift as links go.
      String content =
          name.text() + cuts.stream().map(cut -> text.substring(cut.from(), cut.to())).toList();
      links.add(
          new Link(
              content + repeats.merge(content, 1, Integer::sum),
              draft -> cuts.forEach(cut -> draft.cutText(name, cut.from(), cut.to()))));
    }
  }

  private static boolean mayBeDeep(String text) {
    int depth = 0;
    for (int i = 0; i < text.length() && depth < Chains.LONG; i++) {
      switch (text.charAt(i)) {
        case '(', '[', '{' -> depth++;
        case ')', ']', '}' -> depth = Math.max(0, depth - 1);
        default -> {}
      }
    }
    return depth == Chains.LONG;
  }
}
