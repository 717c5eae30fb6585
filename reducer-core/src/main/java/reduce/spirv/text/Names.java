package reduce.spirv.text;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.Op;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** Readable names for ids, in the manner of spirv-dis. An id with no good name keeps its number. */
public final class Names {
  private static final int LONGEST = 40;
  private static final Pattern UNFIT = Pattern.compile("\\W");

  private final Map<Integer, String> names = new HashMap<>();
  private final Map<String, Integer> taken = new HashMap<>();

  private Names() {}

  static Map<Integer, String> of(SpirvModule module) {
    Names names = new Names();
    module.globals(Op.NAME).forEach(name -> names.give(name.word(0), name.string()));
    module.globals(Op.ENTRY_POINT).forEach(entry -> names.give(entry.word(1), entry.string()));
    for (Instruction instruction : module.instructions()) {
      if (instruction.result() != 0) {
        names.give(instruction.result(), names.describe(instruction));
      }
    }
    return names.names;
  }

  /** What an OpName becomes in an id, here and in the messages of Khronos's tools. */
  public static String sanitise(String name) {
    return UNFIT.matcher(name).replaceAll("_");
  }

  private void give(int id, String wish) {
    if (wish.isEmpty()
        || wish.length() > LONGEST
        || Character.isDigit(wish.charAt(0))
        || names.containsKey(id)) {
      return;
    }
    String stem = sanitise(wish);
    String name = stem;
    while (taken.putIfAbsent(name, 0) != null) {
      name = stem + "_" + taken.merge(stem, 1, Integer::sum);
    }
    names.put(id, name);
  }

  private String describe(Instruction instruction) {
    int first = instruction.word(0);
    return switch (instruction.opcode()) {
      case Op.TYPE_INT -> (instruction.word(1) == 0 ? "u" : "") + integer(first);
      case Op.TYPE_FLOAT -> first == 16 ? "half" : first == 64 ? "double" : "float";
      case Op.TYPE_VECTOR -> "v" + instruction.word(1) + name(first);
      case Op.TYPE_MATRIX -> "mat" + instruction.word(1) + name(first);
      case Op.TYPE_ARRAY, Op.TYPE_RUNTIME_ARRAY -> "array_" + name(first);
      case Op.TYPE_POINTER ->
          "ptr_" + instruction.operand(0).name() + "_" + name(instruction.word(1));
      case Op.TYPE_FUNCTION -> "fn_" + name(first);
      case Op.CONSTANT -> name(instruction.type()) + "_" + value(instruction);
      case Op.CONSTANT_TRUE -> "true";
      case Op.CONSTANT_FALSE -> "false";
      case Op.CONSTANT_NULL -> "null_" + name(instruction.type());
      case Op.UNDEF -> "undef_" + name(instruction.type());
      case Op.FUNCTION -> "f";
      case Op.EXT_INST_IMPORT -> set(instruction.string());
      default ->
          instruction.isType()
              ? instruction.name().substring("OpType".length()).toLowerCase(Locale.ROOT)
              : "";
    };
  }

  private static String set(String imported) {
    String family = imported.replace("NonSemantic.", "").split("\\.", -1)[0];
    return Grammar.set(imported).isDebugInfo() ? "debug" : family.toLowerCase(Locale.ROOT);
  }

  private static String integer(int width) {
    return switch (width) {
      case 8 -> "char";
      case 16 -> "short";
      case 32 -> "int";
      case 64 -> "long";
      default -> "int" + width;
    };
  }

  private static String value(Instruction constant) {
    OperandKind kind = constant.operand(0).kind();
    if (kind.category() != OperandKind.Category.NUMBER) {
      return "constant";
    }
    int[] words = constant.operands().stream().mapToInt(Operand::word).toArray();
    String text = Numbers.print(kind.format(), words).orElse("constant");
    return text.replace('-', 'n').replaceFirst("\\.0$", "");
  }

  private String name(int id) {
    return names.getOrDefault(id, Integer.toUnsignedString(id));
  }
}
