package reduce.spirv.trace;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.origin.SourceLocation;
import reduce.origin.SourceLocation.Role;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Reads files, lines and names from OpLine and from the extended sets of debug info. */
record DebugSpots(SpirvModule module) {
  /** The set and the instruction's number come before its arguments. */
  private static final int FIRST_ARGUMENT = 2;

  /** Each of these has its name, one more argument, and then its source and its line. */
  private static final Set<String> DECLARATIONS =
      Set.of(
          "DebugFunction",
          "DebugFunctionDeclaration",
          "DebugGlobalVariable",
          "DebugLocalVariable",
          "DebugTypeComposite",
          "DebugTypeEnum",
          "DebugTypeMember",
          "DebugTypedef");

  /** Ends the walk along a chain of scopes that is a circle. */
  private static final int LONGEST_CHAIN = 1000;

  private static final int MOST_STEPS_TO_A_USER = 5;

  /**
   * The line of an instruction, and of each call that it was inlined at; none if it has no line.
   */
  List<SourceLocation> ofInstruction(Instruction instruction, Function function, String name) {
    Optional<SourceLocation> line = Optional.empty();
    Optional<Instruction> scope = Optional.empty();
    for (Instruction before : function.instructions()) {
      if (before.key() == instruction.key()) {
        break;
      } else if (before.isTerminator()) {
        line = Optional.empty();
        scope = Optional.empty();
      } else if (before.is(Op.LINE)) {
        line = spot(Role.FUNCTION, name, before.word(0), before.word(1));
      } else if (is(before, "DebugLine")) {
        line = spot(Role.FUNCTION, name, argument(before, 0).word(), number(before, 1));
      } else if (before.is(Op.NO_LINE) || is(before, "DebugNoLine")) {
        line = Optional.empty();
      } else if (is(before, "DebugScope") || is(before, "DebugNoScope")) {
        scope = Optional.of(before);
      }
    }
    Optional<Instruction> last = scope;
    return line.map(own -> last.map(s -> inScope(own, s)).orElse(List.of(own))).orElse(List.of());
  }

  private List<SourceLocation> inScope(SourceLocation own, Instruction scope) {
    List<Instruction> calls =
        Stream.iterate(linked(scope, 1), Optional::isPresent, c -> linked(c.orElseThrow(), 2))
            .limit(LONGEST_CHAIN)
            .flatMap(Optional::stream)
            .toList();
    if (calls.isEmpty()) {
      return List.of(own);
    }
    List<SourceLocation> spots = new ArrayList<>();
    spots.add(
        new SourceLocation(Role.FUNCTION, functionOf(linked(scope, 0)), own.file(), own.line()));
    for (Instruction call : calls) {
      Optional<Instruction> caller = linked(call, 1);
      caller
          .map(place -> argument(place, is(place, "DebugFunction") ? 2 : 0).word())
          .flatMap(source -> spot(Role.CALLER, functionOf(caller), source, number(call, 0)))
          .ifPresent(spots::add);
    }
    return spots;
  }

  private String functionOf(Optional<Instruction> scope) {
    return Stream.iterate(scope, Optional::isPresent, inner -> parentOf(inner.orElseThrow()))
        .limit(LONGEST_CHAIN)
        .flatMap(Optional::stream)
        .filter(outer -> is(outer, "DebugFunction"))
        .findFirst()
        .map(function -> string(argument(function, 0).word()))
        .orElse("");
  }

  private Optional<Instruction> parentOf(Instruction block) {
    return linked(block, is(block, "DebugLexicalBlock") ? 3 : 2);
  }

  /** Where a node is declared or, as a pointer type never is, the nearest node that uses it. */
  Optional<SourceLocation> ofNode(Instruction node, Role role) {
    Set<Integer> seen = new HashSet<>(Set.of(node.key()));
    List<Instruction> level = List.of(node);
    for (int step = 0; step <= MOST_STEPS_TO_A_USER; step++) {
      Optional<SourceLocation> declared =
          level.stream().flatMap(each -> declaration(role, each).stream()).findFirst();
      if (declared.isPresent()) {
        return declared;
      }
      level =
          level.stream()
              .flatMap(each -> module.users(each.result()).stream())
              .filter(user -> user.isRemark() && seen.add(user.key()))
              .toList();
    }
    return Optional.empty();
  }

  private Optional<SourceLocation> declaration(Role role, Instruction node) {
    return node.isRemark() && DECLARATIONS.contains(node.operand(1).name())
        ? spot(role, string(argument(node, 0).word()), argument(node, 2).word(), number(node, 3))
        : Optional.empty();
  }

  private Optional<SourceLocation> spot(Role role, String name, int source, int line) {
    String file =
        string(
            module
                .definition(source)
                .filter(found -> is(found, "DebugSource"))
                .map(found -> argument(found, 0).word())
                .orElse(source));
    return file.isEmpty() || line <= 0
        ? Optional.empty()
        : Optional.of(new SourceLocation(role, name, file, line));
  }

  private String string(int id) {
    return module.definition(id).filter(s -> s.is(Op.STRING)).map(Instruction::string).orElse("");
  }

  /** The non-semantic sets give a constant where the others have a literal. */
  private int number(Instruction instruction, int index) {
    Operand operand = argument(instruction, index);
    return operand.isId()
        ? module
            .definition(operand.word())
            .filter(c -> c.is(Op.CONSTANT))
            .map(c -> c.word(0))
            .orElse(0)
        : operand.word();
  }

  private Optional<Instruction> linked(Instruction instruction, int index) {
    return module.definition(argument(instruction, index).word()).filter(Instruction::isRemark);
  }

  private static Operand argument(Instruction instruction, int index) {
    return instruction.operand(FIRST_ARGUMENT + index);
  }

  private static boolean is(Instruction instruction, String name) {
    return instruction.isRemark() && instruction.operand(1).name().equals(name);
  }
}
