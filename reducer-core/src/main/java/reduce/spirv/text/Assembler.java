package reduce.spirv.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import reduce.engine.SyntaxException;
import reduce.spirv.binary.Decoder;
import reduce.spirv.grammar.ExpectedOperands;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.NumberFormat;
import reduce.spirv.grammar.OperandContext;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.grammar.Strings;
import reduce.spirv.model.Header;
import reduce.spirv.model.SpirvModule;

/**
 * Reads assembly as spirv-as does. Ids are numbered in the order of their first mention, unless the
 * header states a bound and all of them are numbers: then they keep those.
 */
public final class Assembler {
  private static final int MAX_WORDS = 0xFFFF;
  private static final Pattern NAME = Pattern.compile("%[-\\w.]+");
  private static final Pattern NUMBERED = Pattern.compile("%[1-9]\\d{0,9}");

  private final List<Token> tokens;
  private final boolean keepsNumbers;
  private final OperandContext context = new OperandContext();
  private final Map<String, Integer> ids = new HashMap<>();
  private final BitSet idPlaces = new BitSet();
  private int[] words = new int[1024];
  private int size;
  private int at;

  private Assembler(List<Token> tokens, boolean statesBound) {
    this.tokens = tokens;
    this.keepsNumbers =
        statesBound
            && tokens.stream()
                .allMatch(t -> !t.startsWith('%') || NUMBERED.matcher(t.text()).matches());
  }

  public static SpirvModule parse(String text) throws SyntaxException {
    HeaderComments comments = new HeaderComments(text);
    Assembler assembler = new Assembler(Token.split(text), comments.statesBound());
    if (assembler.tokens.isEmpty() && !comments.statesBound()) {
      throw new SyntaxException(1, "no SPIR-V instruction");
    }
    while (assembler.at < assembler.tokens.size()) {
      assembler.instruction();
    }
    Header header = comments.header();
    return Decoder.decode(
        assembler.keepsNumbers ? header : header.withBound(assembler.ids.size() + 1),
        Arrays.copyOf(assembler.words, assembler.size),
        assembler.idPlaces);
  }

  /** Where a text has its instructions, and what it calls its ids. */
  public static Layout layOut(String text) throws SyntaxException {
    Assembler assembler = new Assembler(Token.split(text), new HeaderComments(text).statesBound());
    Layout layout = new Layout(new TreeMap<>(), new HashMap<>());
    while (assembler.at < assembler.tokens.size()) {
      layout.lines().put(assembler.size, assembler.tokens.get(assembler.at).line());
      assembler.instruction();
    }
    assembler.ids.forEach((spelling, id) -> layout.spellings().put(id, spelling));
    return layout;
  }

  private void instruction() throws SyntaxException {
    Token first = tokens.get(at);
    if (first.startsWith('!')) {
      untypedOperands();
      return;
    }
    Token result = isAssignment() ? first : null;
    at += result == null ? 0 : 2;
    GrammarEntry form = opcode(at < tokens.size() ? tokens.get(at++) : first);
    if (ExpectedOperands.hasResult(form) != (result != null)) {
      throw first.error(form.name() + (result == null ? " needs a result id" : " has no result"));
    }
    int start = size;
    add(0);
    if (ExpectedOperands.hasType(form)) {
      untyped(requireOperand(form));
    }
    if (result != null) {
      id(result);
    }
    operands(form, ExpectedOperands.hasType(form) ? words[start + 1] : 0);
    if (size - start > MAX_WORDS) {
      throw first.error(form.name() + " has more than " + MAX_WORDS + " words");
    }
    words[start] = (size - start) << 16 | form.number();
    context.learn(form, Arrays.copyOfRange(words, start + 1, size));
  }

  private static GrammarEntry opcode(Token token) throws SyntaxException {
    String problem = token.isOpcode() ? "unknown opcode " : "expected an instruction, but found ";
    return Grammar.OPCODES
        .form(token.text())
        .orElseThrow(() -> token.error(problem + token.text()));
  }

  private void operands(GrammarEntry form, int type) throws SyntaxException {
    ExpectedOperands expected = new ExpectedOperands(form, context);
    int first = size;
    while (expected.needsMore() || (expected.allowsMore() && hasOperand())) {
      Token token = requireOperand(form);
      if (token.startsWith('!')) {
        // After an immediate, spirv-as no longer follows the grammar.
        untyped(token);
        untypedOperands();
        return;
      }
      OperandKind kind = expected.next(type, size > first ? words[first] : 0);
      operand(kind, token);
      expected.follow(kind, words[size - 1]);
    }
  }

  private void operand(OperandKind kind, Token token) throws SyntaxException {
    if (token.isString() != (kind == OperandKind.STRING)) {
      throw token.error("expected " + kind.name() + ", but found " + token.text());
    }
    switch (kind.category()) {
      case ID -> id(token);
      case STRING -> add(Strings.encode(token.text()));
      case NUMBER -> number(kind.format(), token.text(), token);
      case RAW -> throw token.error(token.text() + " has no integer or float type");
      case CHOICE, MASK, SET -> enumerant(kind, token);
    }
  }

  private void enumerant(OperandKind kind, Token token) throws SyntaxException {
    if (kind.category() == OperandKind.Category.SET && Character.isDigit(token.text().charAt(0))) {
      number(OperandKind.INTEGER.format(), token.text(), token);
      return;
    }
    int word = 0;
    for (String name :
        token.text().split("\\|", kind.category() == OperandKind.Category.MASK ? -1 : 1)) {
      word |=
          kind.form(name)
              .orElseThrow(() -> token.error(name + " is not in " + kind.name()))
              .number();
    }
    add(word);
  }

  private void untypedOperands() throws SyntaxException {
    while (hasOperand()) {
      untyped(tokens.get(at++));
    }
  }

  private void untyped(Token token) throws SyntaxException {
    String text = token.text();
    if (token.isString()) {
      add(Strings.encode(text));
    } else if (token.startsWith('%')) {
      id(token);
    } else {
      int exponentBits = text.contains(".") ? 8 : 0;
      String digits = text.substring(token.startsWith('!') ? 1 : 0);
      number(new NumberFormat(32, digits.startsWith("-"), exponentBits), digits, token);
    }
  }

  private void number(NumberFormat format, String text, Token token) throws SyntaxException {
    try {
      add(Numbers.parse(format, text));
    } catch (NumberFormatException e) {
      throw token.error("expected a number of " + format.width() + " bits, but found " + text);
    }
  }

  private void id(Token token) throws SyntaxException {
    Integer id = ids.get(token.text());
    if (id == null) {
      if (!NAME.matcher(token.text()).matches()) {
        throw token.error("expected an id, but found " + token.text());
      }
      id = keepsNumbers ? (int) Long.parseLong(token.text().substring(1)) : ids.size() + 1;
      ids.put(token.text(), id);
    }
    idPlaces.set(size);
    add(id);
  }

  private Token requireOperand(GrammarEntry form) throws SyntaxException {
    if (!hasOperand()) {
      throw tokens.get(at - 1).error(form.name() + " lacks an operand");
    }
    return tokens.get(at++);
  }

  private boolean hasOperand() {
    return at < tokens.size() && !tokens.get(at).isOpcode() && !isAssignment();
  }

  private boolean isAssignment() {
    return tokens.get(at).startsWith('%')
        && at + 1 < tokens.size()
        && tokens.get(at + 1).startsWith('=');
  }

  private void add(int... more) {
    if (size + more.length > words.length) {
      words = Arrays.copyOf(words, 2 * (size + more.length));
    }
    System.arraycopy(more, 0, words, size, more.length);
    size += more.length;
  }
}
