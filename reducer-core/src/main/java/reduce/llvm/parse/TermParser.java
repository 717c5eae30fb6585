package reduce.llvm.parse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import reduce.llvm.ir.BlockAddress;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Field;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Opcodes;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.ir.Word;
import reduce.llvm.lex.Token;
import reduce.llvm.lex.Token.Kind;
import reduce.llvm.parse.Cursor.Mismatch;

/** Reads values, metadata and modifiers, and keeps as loose terms what it has no grammar for. */
final class TermParser {
  private static final Set<String> CONSTANTS =
      Set.of("true", "false", "null", "none", "undef", "poison", "zeroinitializer");
  private static final Set<String> COMPOUND_CONSTANTS =
      Set.of("blockaddress", "splat", "ptrauth", "asm", "dso_local_equivalent", "no_cfi");
  private static final Set<String> TAKE_A_TOKEN =
      Set.of("align", "cc", "section", "partition", "gc", "code_model");
  private static final Set<String> TAKE_AN_OPERAND = Set.of("personality", "prefix", "prologue");

  private final Cursor in;
  private final TypeParser types;
  private final Predicate<String> isTypeName;

  /** Where an operand was tried in vain. Trying again would double the time with each bracket. */
  private final Set<Integer> noOperands = new HashSet<>();

  /** Takes a test of which {@code %} names are types, for where the grammar does not tell. */
  TermParser(Cursor in, Predicate<String> isTypeName) {
    this.in = in;
    this.types = new TypeParser(in, this::looseGroup);
    this.isTypeName = isTypeName;
  }

  TypeParser types() {
    return types;
  }

  Operand operand() throws Mismatch {
    Type type = types.type();
    List<Term> attributes = modifiersWhile(() -> !atValue());
    return new Operand(type, attributes, type.equals(Types.METADATA) ? metadata() : value());
  }

  /** Reads a type, and the value after it if there is one. */
  Term typeOrOperand() throws Mismatch {
    Token start = in.peek();
    Type type = types.type();
    if (type.equals(Types.VOID) || !atValue()) {
      return type;
    }
    in.moveTo(start);
    return operand();
  }

  boolean atValue() {
    return switch (in.peek().kind()) {
      case NUMBER -> true;
      case STRING -> in.peek().initial() != '"';
      case PERCENT, SYMBOL -> !in.atDefinition();
      case WORD ->
          in.atAny(CONSTANTS) || in.atAny(COMPOUND_CONSTANTS) || in.atAny(Opcodes.CONSTANT);
      default -> in.at("[") || in.at("{") || in.at("<") || in.at("!");
    };
  }

  Term value() throws Mismatch {
    if (!atValue()) {
      throw in.expected("a value");
    } else if (in.at(Kind.PERCENT)) {
      return local(in.take());
    } else if (in.peek().initial() == '!') {
      return metadata();
    } else if (in.at(Kind.SYMBOL)) {
      return new Symbol(in.take().name());
    } else if (in.peek().opensBracket()) {
      return group(this::operand);
    } else if (in.atAny(Opcodes.CONSTANT)) {
      return expression();
    }
    return in.atAny(COMPOUND_CONSTANTS) ? in.nested(this::compoundConstant) : in.takeWord();
  }

  static Local local(Token token) {
    return new Local(token.name().substring(1));
  }

  private Term expression() throws Mismatch {
    String opcode = in.take().text();
    List<Term> flags = new ArrayList<>();
    while (in.at(Kind.WORD)) {
      // A bracket after any other flag opens the operands.
      boolean isPredicate = opcode.endsWith("cmp");
      flags.add(in.at("inrange") ? modifier() : isPredicate ? in.takeWord() : flag());
    }
    in.expect("(");
    List<Term> items = in.listUntil(Opcodes.CASTS.contains(opcode) ? "to" : ")", this::loosePhrase);
    if (Opcodes.CASTS.contains(opcode)) {
      items.addAll(in.listUntil(")", types::type));
    }
    return new Operation(opcode, flags, items, List.of());
  }

  private Term compoundConstant() throws Mismatch {
    if (in.skip("blockaddress")) {
      in.expect("(");
      Symbol function = new Symbol(in.expect(Kind.SYMBOL, "a function").name());
      in.expect(",");
      Local block = local(in.expect(Kind.PERCENT, "a block"));
      in.expect(")");
      return new BlockAddress(function, block);
    }
    boolean isAssembly = in.at("asm");
    List<Term> terms = new ArrayList<>(List.of(in.takeWord()));
    if (isAssembly) {
      while (in.at(Kind.WORD)) {
        terms.add(flag());
      }
      terms.add(new Word(in.expect(Kind.STRING, "assembly text").text()));
      in.expect(",");
      terms.addAll(List.of(Word.COMMA, new Word(in.expect(Kind.STRING, "constraints").text())));
    } else {
      terms.add(in.at("(") ? group(this::operand) : value());
    }
    return new TermSequence(terms);
  }

  /** Reads a reference to metadata, a string, a node, or a value that stands as metadata. */
  Term metadata() throws Mismatch {
    if (types.atType()) {
      return in.nested(this::operand);
    } else if (in.skip("!")) {
      in.expect("{");
      return BracketedList.tuple(in.listUntil("}", this::metadata));
    } else if (in.at(Kind.SYMBOL) && in.peek().next().is("(")) {
      String kind = in.take().text();
      BracketedList fields = looseGroup();
      return new BracketedList(kind + "(", fields.items(), ")");
    } else if (in.at(Kind.SYMBOL)) {
      return new Symbol(in.take().name());
    } else if (in.at(Kind.STRING) || in.at("null")) {
      return in.takeWord();
    }
    throw in.expected("metadata");
  }

  /** Reads modifiers for as long as one comes next and the condition holds. */
  List<Term> modifiersWhile(Supplier<Boolean> condition) throws Mismatch {
    List<Term> modifiers = new ArrayList<>(0);
    while (atModifier() && condition.get()) {
      modifiers.add(modifier());
    }
    return modifiers;
  }

  /** Reads what may follow an instruction or a variable, each after a comma. */
  List<Term> modifiersAfterCommas() throws Mismatch {
    List<Term> modifiers = new ArrayList<>(0);
    while (in.skip(",")) {
      if (!atModifier()) {
        throw in.expected("an attribute or a metadata attachment");
      }
      Modifier modifier = modifier();
      List<Term> terms = new ArrayList<>(List.of(Word.COMMA));
      terms.addAll(modifier.terms());
      modifiers.add(new Modifier(modifier.kind(), terms));
    }
    return modifiers;
  }

  boolean atModifier() {
    char initial = in.peek().initial();
    return switch (in.peek().kind()) {
      case WORD -> initial != '#' && !in.at("...") && !types.atKeyword();
      case STRING -> initial == '"';
      case SYMBOL ->
          initial == '#'
              || (initial == '!' && !in.atDefinition() && in.peek().next().initial() == '!');
      default -> false;
    };
  }

  Modifier flag() {
    Word word = in.takeWord();
    return new Modifier(word.text(), List.of(word));
  }

  Modifier modifier() throws Mismatch {
    if (in.peek().initial() == '#') {
      return new Modifier(Modifier.ATTRIBUTES, List.of(new Symbol(in.take().text())));
    }
    Word name = in.takeWord();
    List<Term> terms = new ArrayList<>(List.of(name));
    if (name.text().startsWith("!")) {
      terms.add(metadata());
    } else if (in.skip("=")) {
      terms.set(0, new Word(name.text() + "=" + in.take().text()));
    } else if (in.at("(")) {
      terms.add(looseGroup());
    } else if (TAKE_A_TOKEN.contains(name.text())) {
      terms.add(in.takeWord());
    } else if (TAKE_AN_OPERAND.contains(name.text())) {
      terms.add(in.nested(this::operand));
    }
    return new Modifier(name.text(), terms);
  }

  /** Reads one term of text that has no grammar here, in which references still count as uses. */
  Term loose() throws Mismatch {
    Token token = in.peek();
    if (in.at(Kind.PERCENT) && !isTypeName.test(token.name())) {
      return local(in.take());
    } else if (types.atType() && !noOperands.contains(token.start())) {
      try {
        return typeOrOperand();
      } catch (Mismatch notAType) {
        noOperands.add(token.start());
        in.moveTo(token);
      }
    }
    if (token.opensBracket()) {
      return looseGroup();
    } else if (token.closesBracket() || in.at(Kind.END) || in.at(Kind.BROKEN)) {
      throw in.expected("more text");
    } else if (in.at("!") || (in.at(Kind.SYMBOL) && token.initial() == '!')) {
      return metadata();
    }
    return in.at(Kind.SYMBOL) ? new Symbol(in.take().name()) : in.takeWord();
  }

  BracketedList looseGroup() throws Mismatch {
    return group(this::loosePhrase);
  }

  private Term loosePhrase() throws Mismatch {
    String label = in.at(Kind.LABEL) ? in.take().text() : null;
    List<Term> terms = new ArrayList<>(1);
    do {
      terms.add(loose());
    } while (!in.at(",") && !in.at("to") && !in.peek().closesBracket());
    return label == null
        ? TermSequence.of(terms)
        : new Field(label.substring(0, label.length() - 1), TermSequence.of(terms));
  }

  private BracketedList group(Cursor.Rule<Term> item) throws Mismatch {
    if (!in.peek().opensBracket()) {
      throw in.expected("a bracket");
    }
    String open = in.take().text();
    if (open.equals("<") && in.skip("{")) {
      List<Term> items = in.listUntil("}", item);
      in.expect(">");
      return new BracketedList("<{", items, "}>");
    }
    String close = String.valueOf(")]}>".charAt("([{<".indexOf(open)));
    return new BracketedList(open, in.listUntil(close, item), close);
  }
}
