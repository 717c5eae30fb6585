package reduce.words;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.llvm.ir.Symbol;
import reduce.llvm.lex.Token;
import reduce.words.Word.Place;

/** Finds the names, strings and comments of LLVM IR. Its keywords are not the user's. */
public final class IrWords {
  /** LLVM owns these names, but an intrinsic's may end in the name of a struct. */
  private static final Pattern LLVMS = Pattern.compile("llvm\\.(?:[\\w.]*?s_(?=\\w+\\.))?");

  /** A back end's intrinsics and types have underscores too, and would be unknown if renamed. */
  private static final Pattern OF_TARGET =
      Pattern.compile(
          "(?:spv|dx|nvvm|amdgcn|r600|genx|x86|aarch64|arm|riscv|ppc|wasm|bpf)\\.|[a-z.\\d]+\\.t(?:spirv|dx)\\.");

  private static final Pattern COMMENT = Pattern.compile(";.*|/\\*(?s:.*?)\\*/");

  private IrWords() {}

  public static List<Word> in(String text) {
    List<Word> words = new ArrayList<>();
    Token last = new Token(text, Token.Kind.END, 0, 0, true);
    int parentheses = 0;
    boolean isLayout = false;
    do {
      Token token = last.next();
      COMMENT
          .matcher(text)
          .region(last.end(), token.start())
          .results()
          .forEach(comment -> words.add(new Word(comment.start(), comment.group(), Place.COMMENT)));
      parentheses += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (!isLayout && (token.kind() != Token.Kind.LABEL || parentheses == 0)) {
        placeOf(token, last).flatMap(place -> wordIn(token, place)).ifPresent(words::add);
      }
      isLayout = last.is("datalayout");
      last = token;
    } while (last.kind() != Token.Kind.END);
    return words;
  }

  private static Optional<Place> placeOf(Token token, Token last) {
    return switch (token.kind()) {
      case LABEL, BROKEN -> Optional.of(Place.OWN);
      case PERCENT ->
          Optional.of(new Symbol(token.name()).isKnownType() ? Place.SHARED : Place.OWN);
      case SYMBOL ->
          token.initial() == '!'
              ? Optional.of(Place.SHARED).filter(named -> !token.next().is("("))
              : Optional.of(new Symbol(token.name()).looksBuiltin() ? Place.SHARED : Place.OWN);
      case STRING ->
          Optional.of(
              token.initial() == 'c'
                  ? Place.OWN_WITH_LENGTH
                  : last.kind() == Token.Kind.LABEL || last.is("section")
                      ? Place.OWN
                      : Place.SHARED);
      case WORD, NUMBER, PUNCTUATION, END -> Optional.empty();
    };
  }

  /** The token without its sigil, quotes, colon and closing zero. */
  private static Optional<Word> wordIn(Token token, Place place) {
    String text = token.text();
    int from =
        text.contains("\"") ? text.indexOf('"') + 1 : token.kind() == Token.Kind.LABEL ? 0 : 1;
    String word = text.substring(from).replaceFirst("(?:\\\\00)*\"?:?$", "");
    Matcher llvms = LLVMS.matcher(word);
    if (place == Place.OWN_WITH_LENGTH || !llvms.lookingAt()) {
      return Optional.of(new Word(token.start() + from, word, place));
    }
    return Optional.of(
            new Word(token.start() + from + llvms.end(), word.substring(llvms.end()), Place.PIECE))
        .filter(
            rest ->
                llvms.group().endsWith("_")
                    || (rest.text().contains("_") && !OF_TARGET.matcher(rest.text()).lookingAt()));
  }
}
