package reduce.llvm.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Opcodes;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Phi;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.TermSequence;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;
import reduce.llvm.lex.Token;
import reduce.llvm.lex.Token.Kind;
import reduce.llvm.parse.Cursor.Mismatch;

/** Reads the part of an instruction from its opcode on. */
final class OperationParser {
  private static final Set<String> ORDERINGS =
      Set.of("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst");
  private static final Set<String> SCOPES = Set.of("syncscope", "singlethread");
  private static final Set<String> CLAUSES = Set.of("cleanup", "catch", "filter", "personality");

  /** Those whose last flag says what they do. */
  private static final Set<String> WITH_OPERATOR = Set.of("icmp", "fcmp", "atomicrmw");

  private final Cursor in;
  private final TermParser terms;
  private final TypeParser types;
  private final Dialect dialect;

  OperationParser(Cursor in, TermParser terms, Dialect dialect) {
    this.in = in;
    this.terms = terms;
    this.types = terms.types();
    this.dialect = dialect;
  }

  Operation operation() throws Mismatch {
    List<Term> flags = new ArrayList<>(0);
    if (in.atAny(Opcodes.CALL_PREFIXES)) {
      flags.add(terms.flag());
    }
    if (in.peek().text().startsWith("#dbg_")) {
      String record = in.take().text();
      in.expect("(");
      return new Operation(record, flags, in.listUntil(")", terms::metadata), List.of());
    } else if (!in.atAny(Opcodes.ALL)) {
      throw in.expected("an instruction");
    }
    String opcode = in.take().text();
    if (!opcode.equals("fence") && !opcode.equals("unreachable")) {
      flags.addAll(terms.modifiersWhile(() -> true));
    }
    if (WITH_OPERATOR.contains(opcode) && !flags.isEmpty()) {
      flags.add(new Word(flags.remove(flags.size() - 1).text()));
    }
    List<Term> items = items(opcode);
    List<Term> tail = tail(opcode);
    boolean isAtomic = Terms.modifier(flags, Modifier.ATOMIC).isPresent();
    for (Modifier modifier : Terms.only(Modifier.class, terms.modifiersAfterCommas())) {
      // An atomic access must have an alignment, so that goes only when the rest does.
      boolean isTied = isAtomic && modifier.kind().equals("align");
      tail.add(isTied ? new Modifier(Modifier.ATOMIC, modifier.terms()) : modifier);
    }
    return new Operation(opcode, flags, items, tail);
  }

  private List<Term> items(String opcode) throws Mismatch {
    if (Opcodes.CALLS.contains(opcode)) {
      return call();
    } else if (Opcodes.BINARY.contains(opcode)) {
      Operand first = terms.operand();
      in.expect(",");
      return List.of(first, new Operand(first.type(), terms.value()));
    } else if (Opcodes.CASTS.contains(opcode)) {
      Operand source = terms.operand();
      in.expect("to");
      return List.of(source, types.type());
    }
    return switch (opcode) {
      case "phi" -> phi();
      case "switch" -> cases();
      case "fence", "unreachable" -> List.of();
      case "catchswitch", "catchpad", "cleanuppad", "catchret", "cleanupret" ->
          throw in.expected("an instruction that has a grammar");
      default -> plainItems(opcode);
    };
  }

  private List<Term> plainItems(String opcode) throws Mismatch {
    List<Term> items = new ArrayList<>(3);
    boolean startsWithType = opcode.equals("alloca") || opcode.equals("landingpad");
    items.add(startsWithType ? types.type() : terms.typeOrOperand());
    while (skipCommaBeforeItem()) {
      if (in.at(Kind.NUMBER)) {
        items.add(in.takeWord());
      } else {
        items.add(opcode.equals("indirectbr") ? terms.looseGroup() : terms.typeOrOperand());
      }
    }
    return items;
  }

  private boolean skipCommaBeforeItem() {
    Token comma = in.peek();
    if (in.skip(",") && (types.atType() || in.at(Kind.NUMBER))) {
      return true;
    }
    in.moveTo(comma);
    return false;
  }

  private List<Term> call() throws Mismatch {
    Type type = types.type();
    Term callee = terms.value();
    in.expect("(");
    List<Term> arguments = in.listUntil(")", () -> in.at("...") ? in.takeWord() : terms.operand());
    List<Type> parameters =
        Terms.only(Operand.class, arguments).stream().map(Operand::type).toList();
    Type prototype =
        type instanceof Type.Prototype ? type : new Type.Prototype(type, parameters, false);
    List<Term> items =
        new ArrayList<>(List.of(type, new Operand(dialect.pointerTo(prototype, ""), callee)));
    items.addAll(arguments);
    return items;
  }

  private List<Term> phi() throws Mismatch {
    Type type = types.type();
    List<Phi.Incoming> entries = new ArrayList<>();
    for (boolean more = in.at("["); more; more = skipCommaBeforeItem()) {
      in.expect("[");
      Term value = terms.value();
      in.expect(",");
      entries.add(new Phi.Incoming(value, TermParser.local(in.expect(Kind.PERCENT, "a block"))));
      in.expect("]");
    }
    return Phi.of(type, entries).items();
  }

  private List<Term> cases() throws Mismatch {
    List<Term> items = new ArrayList<>(valueAndLabel());
    in.expect("[");
    while (!in.skip("]")) {
      items.addAll(valueAndLabel());
    }
    return items;
  }

  private List<Term> valueAndLabel() throws Mismatch {
    Operand value = terms.operand();
    in.expect(",");
    return List.of(value, label());
  }

  private Operand label() throws Mismatch {
    in.expect("label");
    return Operand.label(TermParser.local(in.expect(Kind.PERCENT, "a block")));
  }

  private List<Term> tail(String opcode) throws Mismatch {
    List<Term> tail = new ArrayList<>(0);
    if (Opcodes.CALLS.contains(opcode)) {
      afterArguments(opcode, tail);
    } else if (opcode.equals("landingpad")) {
      while (in.atAny(CLAUSES)) {
        boolean isCleanup = in.at("cleanup");
        tail.add(
            isCleanup ? in.takeWord() : new TermSequence(List.of(in.takeWord(), terms.operand())));
      }
    }
    boolean isOptional = opcode.equals("load") || opcode.equals("store");
    while (in.atAny(SCOPES) || in.atAny(ORDERINGS)) {
      Term part = in.atAny(SCOPES) ? terms.modifier() : in.takeWord();
      tail.add(isOptional ? new Modifier(Modifier.ATOMIC, List.of(part)) : part);
    }
    return tail;
  }

  private void afterArguments(String opcode, List<Term> tail) throws Mismatch {
    tail.addAll(terms.modifiersWhile(this::atCallAttribute));
    if (in.at("[")) {
      tail.add(new Modifier(Modifier.BUNDLES, List.of(terms.looseGroup())));
    }
    if (!opcode.equals("call")) {
      in.expect("to");
      tail.addAll(List.of(new Word("to"), label()));
      tail.addAll(in.at("unwind") ? List.of(in.takeWord(), label()) : List.of(terms.looseGroup()));
    }
  }

  private boolean atCallAttribute() {
    boolean startsSomethingElse =
        in.peek().startsLine()
            || in.at("to")
            || in.atAny(Opcodes.ALL)
            || in.atAny(Opcodes.CALL_PREFIXES);
    return !in.at(Kind.WORD) || !startsSomethingElse;
  }
}
