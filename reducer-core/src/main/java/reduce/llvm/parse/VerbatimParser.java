package reduce.llvm.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Verbatim;
import reduce.llvm.ir.Word;
import reduce.llvm.lex.Token;

/** Reads an entity whatever its spelling, as far as the next line that starts another. */
final class VerbatimParser {
  private VerbatimParser() {}

  /** Takes a name to give the entity if it spells none, and the names that are those of types. */
  static Verbatim read(Cursor in, Symbol otherwise, Set<Symbol> types) {
    Token first = in.peek();
    boolean isNamed =
        in.atDefinition() || in.at("define") || in.at("declare") || in.at("attributes");
    boolean isFunction = in.at("define") || in.at("declare");
    Symbol name = null;
    List<Term> pieces = new ArrayList<>();
    int copied = first.start();
    int depth = 0;
    Token last;
    do {
      last = in.take();
      depth += last.opensBracket() ? 1 : last.closesBracket() ? -1 : 0;
      Symbol symbol = new Symbol(last.name());
      if (last.kind() == Token.Kind.SYMBOL || types.contains(symbol)) {
        pieces.add(new Word(first.source().substring(copied, last.start())));
        pieces.add(symbol);
        copied = last.end();
        if (name == null && isNamed && (!isFunction || symbol.isGlobal())) {
          name = symbol;
        }
      }
    } while (!in.at(Token.Kind.END) && (depth > 0 || !in.peek().startsLine() || !in.atEntity()));
    pieces.add(new Word(first.source().substring(copied, last.end())));
    return new Verbatim(name == null ? otherwise : name, pieces);
  }
}
