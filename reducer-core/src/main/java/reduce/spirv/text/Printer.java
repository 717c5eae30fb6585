package reduce.spirv.text;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.grammar.Strings;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Numbering;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Prints assembly that loses no bit, and that old and new versions of spirv-as accept. */
public final class Printer {
  static final int OPCODE_COLUMN = 15;

  private final Map<Integer, String> names;
  private final StringBuilder out = new StringBuilder();

  /** The ids that lines of bare words define. Of those, spirv-as knows no type. */
  private final Set<Integer> untyped = new HashSet<>();

  /** Set from an instruction's first immediate on, after which spirv-as reads no enumerant. */
  private boolean isOffGrammar;

  private Printer(Map<Integer, String> names) {
    this.names = names;
  }

  /** The whole module. Ids get names where assembling would give them their numbers back. */
  public static String print(SpirvModule module) {
    return printWithIdsOf(module, module);
  }

  /** A module with each id spelt as in the text of the one that it was made from. */
  public static String printWithIdsOf(SpirvModule original, SpirvModule module) {
    Printer printer =
        new Printer(new Numbering(original).isInPlace() ? Names.of(original) : Map.of());
    printer.out.append(HeaderComments.print(module.header()));
    List<Instruction> instructions = module.instructions();
    BitSet bare = bareLines(instructions);
    for (int i = 0; i < instructions.size(); i++) {
      printer.line(instructions.get(i), bare.get(i));
    }
    return printer.out.toString();
  }

  /** Some of a module's instructions, for people to read. */
  public static String print(SpirvModule module, List<Instruction> some) {
    Printer printer = new Printer(Names.of(module));
    some.forEach(instruction -> printer.line(instruction, needsBareWords(instruction)));
    return printer.out.toString();
  }

  /** A line of bare words would pass for more operands, so an open line before it is bare too. */
  private static BitSet bareLines(List<Instruction> instructions) {
    BitSet bare = new BitSet();
    for (int i = instructions.size() - 1; i >= 0; i--) {
      Instruction instruction = instructions.get(i);
      if (needsBareWords(instruction) || (bare.get(i + 1) && isOpenEnded(instruction))) {
        bare.set(i);
      }
    }
    return bare;
  }

  private static boolean needsBareWords(Instruction instruction) {
    return !instruction.isRegular()
        || instruction.operand(1).kind() == Grammar.UNKNOWN_SET
        || (instruction.is(Op.EXT_INST_IMPORT)
            && Grammar.set(instruction.string()) == Grammar.UNKNOWN_SET);
  }

  private static boolean isOpenEnded(Instruction instruction) {
    return instruction.form().orElseThrow().isOpenEnded()
        || instruction.operands().stream().anyMatch(Printer::mayOpen);
  }

  private static boolean mayOpen(Operand operand) {
    OperandKind kind = operand.kind();
    return switch (kind.category()) {
      case ID, STRING -> false;
      case NUMBER -> kind != OperandKind.INTEGER;
      case RAW, SET -> true;
      case CHOICE, MASK ->
          !kind.knows(operand.word())
              || kind.forms(operand.word()).stream().anyMatch(GrammarEntry::isOpenEnded);
    };
  }

  private void line(Instruction instruction, boolean isBare) {
    String result = isBare || instruction.result() == 0 ? "" : id(instruction.result()) + " = ";
    out.append(" ".repeat(Math.max(0, OPCODE_COLUMN - result.length()))).append(result);
    isOffGrammar = isBare;
    if (!isBare) {
      out.append(instruction.name());
    } else if (!instruction.is(Instruction.TAIL)) {
      out.append(immediate(instruction.firstWord()));
    }
    if (instruction.type() != 0) {
      out.append(' ').append(id(instruction.type()));
    }
    if (isBare && instruction.result() != 0) {
      out.append(' ').append(id(instruction.result()));
      untyped.add(instruction.result());
    }
    int index = 0;
    while (index < instruction.operands().size()) {
      out.append(' ');
      index += operand(instruction, index);
    }
    out.append(isBare && !instruction.name().isEmpty() ? " ; " + instruction.name() : "");
    out.append('\n');
  }

  /** Prints the operand that starts at an index, and tells how many words it has. */
  private int operand(Instruction instruction, int index) {
    Operand operand = instruction.operand(index);
    if (operand.isId()) {
      out.append(id(operand.word()));
      return 1;
    }
    int[] words = words(instruction, index);
    OperandKind kind = operand.kind();
    if (kind == OperandKind.STRING) {
      String escaped = Strings.decode(words).replace("\\", "\\\\").replace("\"", "\\\"");
      out.append('"').append(escaped).append('"');
      return words.length;
    }
    String text = isOffGrammar ? null : literal(instruction, kind, words).orElse(null);
    isOffGrammar = text == null;
    out.append(
        text != null
            ? text
            : Arrays.stream(words).mapToObj(Printer::immediate).collect(joining(" ")));
    return words.length;
  }

  private static int[] words(Instruction instruction, int index) {
    OperandKind kind = instruction.operand(index).kind();
    int length = kind.category() == OperandKind.Category.NUMBER ? kind.format().words() : 1;
    while (kind == OperandKind.STRING && !Strings.ends(instruction.word(index + length - 1))) {
      length++;
    }
    int[] words = new int[length];
    Arrays.setAll(words, i -> instruction.word(index + i));
    return words;
  }

  private Optional<String> literal(Instruction instruction, OperandKind kind, int[] words) {
    if (kind.category() == OperandKind.Category.NUMBER) {
      boolean lacksType =
          instruction.is(Op.SWITCH) ? !untyped.isEmpty() : untyped.contains(instruction.type());
      return lacksType ? Optional.empty() : Numbers.print(kind.format(), words);
    }
    if (kind.knows(words[0])) {
      return Optional.of(
          kind.forms(words[0]).stream().map(GrammarEntry::name).collect(joining("|")));
    }
    return Optional.of(Integer.toUnsignedString(words[0])).filter(number -> kind.isNonSemantic());
  }

  private String id(int id) {
    String name = names.get(id);
    return "%" + (name == null ? Integer.toUnsignedString(id) : name);
  }

  private static String immediate(int word) {
    return "!" + HeaderComments.hex(word);
  }
}
