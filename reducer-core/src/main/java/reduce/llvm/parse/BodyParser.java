package reduce.llvm.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import reduce.llvm.ir.Block;
import reduce.llvm.ir.Dialect;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.lex.Token;
import reduce.llvm.lex.Token.Kind;
import reduce.llvm.parse.Cursor.Mismatch;

/** Reads the blocks of a function. It never fails: what it cannot read stays as loose terms. */
final class BodyParser {
  private static final Set<String> WITHOUT_RESULT =
      Set.of("store", "fence", "ret", "br", "switch", "indirectbr", "resume", "unreachable");

  private final Cursor in;
  private final TermParser terms;
  private final OperationParser operations;
  private final int bodyOffset;
  private int nextNumber;
  private int instructionCount;

  /** Reads a text that starts at an offset of the module. */
  BodyParser(
      String text,
      int bodyOffset,
      List<Operand> parameters,
      Dialect dialect,
      Predicate<String> isTypeName) {
    this.bodyOffset = bodyOffset;
    in = new Cursor(text);
    terms = new TermParser(in, isTypeName);
    operations = new OperationParser(in, terms, dialect);
    parameters.forEach(parameter -> define(parameter.local()));
  }

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    while (!in.at(Kind.END)) {
      if (in.at("uselistorder")) {
        looseLine(); // No edit could keep it true.
        continue;
      }
      Local id = in.at(Kind.LABEL) ? define(label(in.take())) : unnamed();
      List<Instruction> instructions = new ArrayList<>();
      while (!in.at(Kind.END) && !in.at(Kind.LABEL) && !endsBlock(instructions)) {
        instructions.add(instruction());
      }
      if (!instructions.isEmpty()) {
        blocks.add(new Block(id, instructions));
      }
    }
    return blocks;
  }

  private static boolean endsBlock(List<Instruction> instructions) {
    return !instructions.isEmpty() && instructions.get(instructions.size() - 1).isTerminator();
  }

  private static Local label(Token token) {
    String name = token.source().substring(token.start(), token.end() - 1);
    return TermParser.local(Token.first("%" + name));
  }

  private Instruction instruction() {
    int offset = bodyOffset + in.peek().start();
    Local result = null;
    if (in.at(Kind.PERCENT) && in.atDefinition()) {
      result = define(TermParser.local(in.take()));
      in.take();
    }
    Operation operation = operation();
    if (result == null && yieldsValue(operation)) {
      result = unnamed();
    }
    return result == null
        ? new Instruction(new Local("0." + instructionCount++), false, operation, offset)
        : new Instruction(result, true, operation, offset);
  }

  private Operation operation() {
    Token start = in.peek();
    try {
      return operations.operation();
    } catch (Mismatch unknown) {
      in.moveTo(start);
      List<Term> line = looseLine();
      return new Operation(line.get(0).text(), List.of(), List.of(), line.subList(1, line.size()));
    }
  }

  private List<Term> looseLine() {
    List<Term> line = new ArrayList<>(List.of(in.takeWord()));
    while (!in.peek().startsLine()) {
      Token start = in.peek();
      try {
        line.addAll(
            in.at(",") && start.next().initial() == '!'
                ? terms.modifiersAfterCommas()
                : List.of(terms.loose()));
      } catch (Mismatch stray) {
        in.moveTo(start);
        line.add(in.takeWord());
      }
    }
    return line;
  }

  /** Whether an instruction with no {@code %n =} takes a number all the same. */
  private static boolean yieldsValue(Operation operation) {
    if (!operation.isCall()) {
      return !operation.items().isEmpty()
          && !operation.isDebugInfo()
          && !WITHOUT_RESULT.contains(operation.opcode());
    }
    Term type = operation.items().get(0);
    // LLVM 3.6 writes a variadic callee's type as a pointer.
    if (type instanceof Type.Pointer pointer
        && pointer.pointee() instanceof Type.Prototype callee) {
      type = callee;
    }
    return !(type instanceof Type.Prototype callee ? callee.result() : type).equals(Types.VOID);
  }

  private Local define(Local local) {
    nextNumber = numberAfter(local, nextNumber);
    return local;
  }

  private Local unnamed() {
    return new Local(String.valueOf(nextNumber++));
  }

  /** The number of the next unnamed value, once a local is defined. */
  static int numberAfter(Local local, int next) {
    return !local.isNamed() && local.id().matches("\\d{1,9}")
        ? Integer.parseInt(local.id()) + 1
        : next;
  }
}
