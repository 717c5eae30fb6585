package reduce.llvm.parse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import reduce.engine.SyntaxException;
import reduce.llvm.ir.Body;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Variable;
import reduce.llvm.ir.Verbatim;
import reduce.llvm.ir.Word;
import reduce.llvm.lex.Token;
import reduce.llvm.lex.Token.Kind;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.Cursor.Mismatch;

/** Reads the entities of a module, and leaves each body as text until it is needed. */
public final class ModuleParser {
  private static final Set<String> VARIABLES = Set.of("global", "constant");
  private static final Set<String> ALIASES = Set.of("alias", "ifunc");
  private static final Set<String> DECLARING = Set.of("external", "extern_weak");

  private final Cursor in;
  private final TermParser terms;
  private final Prescan prescan;
  private final Dialect dialect;
  private final Set<Symbol> types;

  /** Negative for a text that is not the input's, so that nothing in it has a place there. */
  private final int textOffset;

  private final Map<Symbol, Entry> entries = new LinkedHashMap<>();
  private @Nullable Mismatch firstFault;

  private ModuleParser(String text, Optional<Scope> module) throws Mismatch {
    prescan = Prescan.of(text);
    dialect = module.map(Scope::dialect).orElse(prescan.dialect());
    types = new HashSet<>(prescan.types());
    module.ifPresent(m -> m.entries().keySet().stream().filter(Symbol::isType).forEach(types::add));
    textOffset = module.isPresent() ? Integer.MIN_VALUE : 0;
    in = new Cursor(text);
    terms = new TermParser(in, name -> true);
  }

  public static IrModule parse(String text) throws SyntaxException {
    try {
      return new ModuleParser(text, Optional.empty()).module();
    } catch (Mismatch mismatch) {
      throw mismatch.located();
    }
  }

  /** Reads an edited entity of a module. */
  public static Optional<Entity> entityIn(Scope module, String text) {
    try {
      return Optional.of(new ModuleParser(text, Optional.of(module)).entityOrVerbatim());
    } catch (Mismatch unbalanced) {
      return Optional.empty();
    }
  }

  private IrModule module() throws Mismatch {
    while (!in.at(Kind.END)) {
      Token start = in.peek();
      if (start.text().startsWith("uselistorder") || start.initial() == '^') {
        verbatim(); // No edit could keep a use-list order or a summary true.
        continue;
      }
      add(entityOrVerbatim(), start);
    }
    IrModule module = new IrModule(dialect, entries);
    if (firstFault != null && module.entities().allMatch(Verbatim.class::isInstance)) {
      throw firstFault;
    }
    return module;
  }

  private Entity entityOrVerbatim() {
    Token start = in.peek();
    try {
      return wholeEntity();
    } catch (Mismatch unknown) {
      firstFault = firstFault == null ? unknown : firstFault;
      in.moveTo(start);
      return verbatim();
    }
  }

  private Verbatim verbatim() {
    return VerbatimParser.read(in, new Symbol("unknown " + entries.size()), types);
  }

  private Entity wholeEntity() throws Mismatch {
    Entity entity = entity();
    if (!in.peek().startsLine() && !in.atEntity()) {
      throw in.expected("a definition");
    }
    return entity;
  }

  private void add(Entity entity, Token start) throws Mismatch {
    Entry earlier = entries.get(entity.name());
    Entity merged =
        earlier == null
            ? entity
            : Redefinitions.merge(earlier.entity(), entity)
                .orElseThrow(() -> new Mismatch(start, entity.name().text() + " is defined twice"));
    entries.put(entity.name(), new Entry(merged, dialect, start.start()));
  }

  private Entity entity() throws Mismatch {
    if (in.at("define") || in.at("declare")) {
      return function(in.take().is("define"));
    } else if (in.skip("module")) {
      return assembly();
    } else if (in.atAny(Cursor.KEYWORDS) && !in.at("attributes")) {
      String name = in.skip("target") ? "target " + in.take().text() : in.take().text();
      in.expect("=");
      return new Definition(new Symbol(name), List.of(), terms.loose());
    }
    in.skip("attributes");
    if (!in.atDefinition()) {
      throw in.expected("a definition");
    }
    Symbol name = new Symbol(in.take().name());
    in.take();
    return name.isGlobal() ? global(name) : definition(name);
  }

  /** From LLVM 23, assembly has its target in brackets, and then any number of lines. */
  private Definition assembly() throws Mismatch {
    in.expect("asm");
    List<Term> target = in.at("(") ? List.of(terms.looseGroup()) : List.of();
    List<Term> lines = new ArrayList<>();
    do {
      lines.add(new Word(in.expect(Kind.STRING, "assembly text").text()));
    } while (in.at(Kind.STRING));
    return new Definition(
        new Symbol(Definition.ASSEMBLY + " " + entries.size()), target, TermSequence.of(lines));
  }

  private Definition definition(Symbol name) throws Mismatch {
    if (name.isType()) {
      in.expect("type");
      return new Definition(name, List.of(new Word("type")), terms.types().type());
    } else if (name.isComdat()) {
      in.expect("comdat");
      return new Definition(name, List.of(new Word("comdat")), in.takeWord());
    } else if (name.isAttributeGroup()) {
      in.expect("{");
      Term attributes = new TermSequence(terms.modifiersWhile(() -> true));
      in.expect("}");
      return new Definition(name, List.of(), new BracketedList("{", List.of(attributes), "}"));
    }
    boolean hasPrefix = in.at("distinct") || in.at("metadata");
    return new Definition(name, hasPrefix ? List.of(in.takeWord()) : List.of(), terms.metadata());
  }

  private Entity global(Symbol name) throws Mismatch {
    List<Term> prefix = terms.modifiersWhile(() -> !in.atAny(VARIABLES) && !in.atAny(ALIASES));
    if (in.atAny(ALIASES)) {
      prefix.add(in.takeWord());
      return alias(name, prefix);
    } else if (!in.atAny(VARIABLES)) {
      throw in.expected("'global' or 'constant'");
    }
    boolean isDeclaration = prefix.stream().anyMatch(term -> DECLARING.contains(term.text()));
    prefix.add(in.takeWord());
    Operand content =
        new Operand(terms.types().type(), isDeclaration ? Word.NOTHING : terms.value());
    List<Term> suffix = terms.modifiersAfterCommas();
    suffix.addAll(terms.modifiersWhile(() -> !in.atEntity()));
    return new Variable(name, prefix, content, withExplicitComdat(suffix, name));
  }

  private Definition alias(Symbol name, List<Term> prefix) throws Mismatch {
    Term aliasee = terms.typeOrOperand();
    if (aliasee instanceof Type type && in.skip(",")) {
      prefix.addAll(List.of(type, Word.COMMA));
      aliasee = terms.types().atType() ? terms.operand() : terms.value();
    }
    List<Term> value = new ArrayList<>(List.of(aliasee));
    value.addAll(terms.modifiersAfterCommas());
    return new Definition(name, prefix, TermSequence.of(value));
  }

  private Function function(boolean isDefined) throws Mismatch {
    List<Term> prefix = terms.modifiersWhile(() -> true);
    Type result = terms.types().type();
    if (in.peek().initial() != '@') {
      throw in.expected("the function's name");
    }
    Symbol name = new Symbol(in.expect(Kind.SYMBOL, "the function's name").name());
    in.expect("(");
    List<Term> items = in.listUntil(")", () -> in.at("...") ? in.takeWord() : parameter());
    List<Operand> parameters = numbered(Terms.only(Operand.class, items));
    List<Term> suffix = withExplicitComdat(terms.modifiersWhile(() -> !in.atEntity()), name);
    Body body = isDefined ? body(parameters) : Body.NONE;
    return new Function(
        name, prefix, result, parameters, parameters.size() < items.size(), suffix, body);
  }

  private Operand parameter() throws Mismatch {
    Type type = terms.types().type();
    List<Term> attributes = terms.modifiersWhile(() -> true);
    return new Operand(
        type, attributes, in.at(Kind.PERCENT) ? TermParser.local(in.take()) : Word.NOTHING);
  }

  private static List<Operand> numbered(List<Operand> parameters) {
    List<Operand> numbered = new ArrayList<>();
    int next = 0;
    for (Operand parameter : parameters) {
      Local id = parameter.value() instanceof Local local ? local : new Local(String.valueOf(next));
      next = BodyParser.numberAfter(id, next);
      numbered.add(parameter.withValue(id));
    }
    return numbered;
  }

  private Body body(List<Operand> parameters) throws Mismatch {
    Prescan.Braces braces = prescan.bracesAt(in.peek()).orElseThrow(() -> in.expected("'{'"));
    if (braces.isTooDeep()) {
      throw in.tooDeep();
    }
    int offset = in.peek().end();
    String text = in.peek().source().substring(offset, braces.close().start());
    in.moveTo(braces.close().next());
    // The body outlives the parser, and must not hold on to it.
    Dialect ofBody = dialect;
    Set<Symbol> named = types;
    int inInput = textOffset + offset;
    Predicate<String> isTypeName = name -> named.contains(new Symbol(name));
    return Body.of(
        new Body.Unparsed(
            text,
            braces.references(),
            () -> new BodyParser(text, inInput, parameters, ofBody, isTypeName).blocks()));
  }

  /** Spells out the comdat that a bare {@code comdat} means, so that it counts as a reference. */
  private static List<Term> withExplicitComdat(List<Term> modifiers, Symbol owner) {
    return Terms.map(
        modifiers,
        term -> {
          if (!(term instanceof Modifier modifier && modifier.text().endsWith("comdat"))) {
            return term;
          }
          List<Term> explicit = new ArrayList<>(modifier.terms());
          explicit.add(
              new BracketedList("(", List.of(new Symbol("$" + owner.text().substring(1))), ")"));
          return new Modifier(modifier.kind(), explicit);
        });
  }
}
