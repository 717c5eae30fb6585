package reduce.llvm.passes;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Opcodes;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;

/** What a failure's text names: globals, opcodes and types. A wrong bet costs a call or two. */
public final class Suspects {
  private static final Pattern NOISE =
      Pattern.compile("0x\\p{XDigit}{6}|Program arguments|PLEASE submit|Stack dump|warning:");
  private static final Pattern NAME = Pattern.compile("[\\w.$]*\\w");

  /** A quoted instruction or DAG node, a SPIR-V opcode, or a generic machine opcode. */
  private static final Pattern OPCODE = Pattern.compile("(?: = (?!Op|G_)|\\bOp|\\bG_)([A-Za-z]+)");

  private static final Pattern TYPE =
      Pattern.compile("\\[\\d+ x|<\\d+ x \\w+>|(?<![.\\w])i\\d+\\b|(?<=[Ww]idth\\D{0,20})\\d+");

  private static final Map<String, String> SPIRV_OPCODES =
      Map.of(
          "iadd",
          "add",
          "isub",
          "sub",
          "imul",
          "mul",
          "accesschain",
          "getelementptr",
          "ptraccesschain",
          "getelementptr",
          "inboundsptraccesschain",
          "getelementptr",
          "compositeextract",
          "extractelement",
          "compositeinsert",
          "insertelement",
          "vectorshuffle",
          "shufflevector",
          "variable",
          "");

  /** So common that naming them points nowhere. */
  private static final Set<String> UNTELLING = Set.of("call", "i1", "i8", "i16", "i32", "i64");

  private final Set<Symbol> globals = new HashSet<>();
  private final Set<String> opcodes = new HashSet<>();
  private final Set<String> types = new HashSet<>();

  public Suspects(String failure) {
    failure.lines().filter(line -> !NOISE.matcher(line).find()).forEach(this::read);
    opcodes.retainAll(Opcodes.ALL);
    opcodes.removeAll(UNTELLING);
    types.removeAll(UNTELLING);
  }

  private void read(String line) {
    NAME.matcher(line).results().forEach(name -> globals.add(new Symbol("@" + name.group())));
    OPCODE
        .matcher(line)
        .results()
        .map(match -> match.group(1).toLowerCase(Locale.ROOT))
        .forEach(opcode -> opcodes.add(SPIRV_OPCODES.getOrDefault(opcode, opcode)));
    TYPE.matcher(line)
        .results()
        .map(MatchResult::group)
        .forEach(type -> types.add(Character.isDigit(type.charAt(0)) ? "i" + type : key(type)));
  }

  Suspicion suspicion(Entry function) {
    if (globals.contains(function.entity().name())) {
      return Suspicion.NAMED;
    }
    boolean hasSuspect =
        function.mentionsAny(globals)
            || Stream.concat(opcodes.stream(), types.stream())
                .anyMatch(word -> function.text().contains(" " + word + " "));
    return Suspicion.of(hasSuspect);
  }

  public boolean include(Instruction instruction) {
    Operation operation = instruction.operation();
    return !operation.isDebugInfo()
        && (opcodes.contains(operation.opcode())
            || operation.find(Symbol.class).stream().anyMatch(globals::contains)
            || (opcodes.isEmpty()
                && !types.isEmpty()
                && operation.find(Type.class).stream().anyMatch(this::include)));
  }

  public boolean include(Symbol global) {
    return globals.contains(global);
  }

  public boolean include(Type type) {
    return !types.isEmpty() && types.contains(key(type.text()));
  }

  /** What tells a type from others. Of an array that is its length, whatever it holds. */
  static String key(String type) {
    return type.startsWith("[") ? type.substring(0, type.indexOf(" x") + 2) : type;
  }

  /** The keys of the types that the failure is about; none if it names an instruction. */
  Set<String> types() {
    return opcodes.isEmpty() ? types : Set.of();
  }
}
