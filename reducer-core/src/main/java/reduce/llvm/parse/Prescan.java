package reduce.llvm.parse;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.BlockAddress;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Symbol;
import reduce.llvm.lex.Token;
import reduce.llvm.lex.Token.Kind;
import reduce.llvm.parse.Cursor.Mismatch;

/**
 * What one quick pass over the tokens tells: the dialect, the names of types, and for each
 * outermost pair of braces where it closes and what it refers to. It also checks that all brackets
 * match, so that bodies can be parsed later with no way to fail.
 */
final class Prescan {
  /** An outermost pair of braces. */
  record Braces(Token close, Set<Symbol> references, boolean isTooDeep) {}

  private final Map<Integer, Braces> braces = new HashMap<>();
  private final Set<Symbol> types = new HashSet<>();
  private final Deque<Token> open = new ArrayDeque<>();
  private Set<Symbol> references = new LinkedHashSet<>();
  private boolean isTooDeep;
  private boolean hasOpaquePointer;
  private boolean hasTypedPointer;
  private boolean hasSilentNumbers;

  private Prescan() {}

  static Prescan of(String text) throws Mismatch {
    Prescan prescan = new Prescan();
    prescan.findTypes(text);
    prescan.hasSilentNumbers = text.contains("\n; <label>:");
    for (Token token = Token.first(text); token.kind() != Kind.END; token = token.next()) {
      prescan.note(token);
    }
    if (!prescan.open.isEmpty()) {
      Token unclosed = prescan.open.element();
      throw new Mismatch(unclosed, "this '" + unclosed.text() + "' is never closed");
    }
    return prescan;
  }

  Dialect dialect() {
    return new Dialect(hasTypedPointer && !hasOpaquePointer, hasSilentNumbers);
  }

  Set<Symbol> types() {
    return types;
  }

  Optional<Braces> bracesAt(Token token) {
    return Optional.ofNullable(braces.get(token.start()));
  }

  private void findTypes(String text) {
    // A type may be defined after a body that uses it. No type is defined after the last keyword.
    int last = text.lastIndexOf("type");
    for (Token token = Token.first(text); token.start() < last; token = token.next()) {
      if (token.kind() == Kind.PERCENT && token.next().is("=") && token.next().next().is("type")) {
        types.add(new Symbol(token.name()));
      }
    }
  }

  private void note(Token token) throws Mismatch {
    switch (token.kind()) {
      case BROKEN -> throw new Mismatch(token, "a string or comment is never closed");
      case SYMBOL -> references.add(new Symbol(token.name()));
      case PERCENT -> {
        if (!types.isEmpty() && types.contains(new Symbol(token.name()))) {
          references.add(new Symbol(token.name()));
        }
      }
      case WORD -> {
        hasOpaquePointer |= token.is("ptr");
        if (token.is("blockaddress")) {
          references.add(BlockAddress.MARK);
        }
      }
      case PUNCTUATION -> punctuation(token);
      default -> {}
    }
  }

  private void punctuation(Token token) throws Mismatch {
    hasTypedPointer |= token.is("*");
    if (token.opensBracket()) {
      if (open.isEmpty()) {
        references = new LinkedHashSet<>();
        isTooDeep = false;
      }
      open.push(token);
      isTooDeep |= open.size() > Cursor.MAX_NESTING;
    } else if (token.closesBracket()) {
      Token opening = open.poll();
      if (opening == null || "([{<".indexOf(opening.initial()) != ")]}>".indexOf(token.initial())) {
        throw new Mismatch(token, "this '" + token.text() + "' closes nothing");
      }
      if (open.isEmpty() && opening.is("{")) {
        braces.put(opening.start(), new Braces(token, references, isTooDeep));
        references = new LinkedHashSet<>();
      }
    }
  }
}
