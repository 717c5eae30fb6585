package reduce.spirv.trace;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import reduce.origin.OriginTrace;
import reduce.origin.Shortlist;
import reduce.origin.SourceLocation;
import reduce.origin.SourceLocation.Role;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.passes.Suspects;
import reduce.spirv.text.Layout;
import reduce.spirv.text.MessageReferences;

/**
 * Traces a reduced module back, by the keys of its instructions.
 *
 * @param assembly that of the original. A binary has none, and its lines count instructions
 */
public record SpirvTracer(SpirvModule original, Optional<Layout> assembly) {
  /** glslang names a function as in {@code field(vf3;i1;}. */
  private static final Pattern GLSLANG_SIGNATURE = Pattern.compile("^@?([\\w:]+)\\((?:[^)]*;)?$");

  private static final Set<String> SETTINGS =
      Set.of("OpCapability", "OpExtension", "OpSource", "OpSourceExtension", "OpModuleProcessed");

  /**
   * The likeliest places of the trigger.
   *
   * @param result what edits have made of the original
   * @param failure what the tool printed on the original
   */
  public List<OriginTrace> trace(SpirvModule result, String failure) {
    TriggerWeights weights =
        new TriggerWeights(new Suspects(new MessageReferences(failure), original), result);
    Shortlist shortlist = new Shortlist();
    for (Instruction now : result.instructions()) {
      if (now.key() > 0) {
        Instruction was = original.instructions().get(now.key() - 1);
        double weight = weights.of(now, was);
        if (SETTINGS.contains(was.name())) {
          shortlist.addSetting(weight, () -> trail(was, was));
        } else if (weight > 0) {
          Instruction subject = subjectOf(was);
          int owner = original.owner(subject).map(Function::id).orElse(subject.result());
          shortlist.add(owner, weight, () -> trail(was, subject));
        }
      }
    }
    return shortlist.trails();
  }

  /** What a decoration, a mode or an entry point is about; any other instruction as it is. */
  private Instruction subjectOf(Instruction instruction) {
    boolean isEntry = instruction.is(Op.ENTRY_POINT);
    return isEntry || instruction.isAnnotation()
        ? original.definition(instruction.word(isEntry ? 1 : 0)).orElse(instruction)
        : instruction;
  }

  private OriginTrace trail(Instruction instruction, Instruction subject) {
    DebugSpots debug = new DebugSpots(original);
    String code = codeOf(instruction);
    Optional<Function> function = original.owner(subject);
    if (function.isPresent()) {
      int id = function.get().id();
      String name = nameOf(id).orElseGet(() -> spellingOf(id));
      List<SourceLocation> spots = debug.ofInstruction(subject, function.get(), name);
      return spots.isEmpty()
          ? OriginTrace.of(SourceLocation.inInput(Role.FUNCTION, name, lineOf(instruction)), code)
          : new OriginTrace(spots, code);
    }
    Role role = subject.isRemark() ? Role.DEBUG_INFO : subject.isType() ? Role.TYPE : Role.VARIABLE;
    boolean isNamed = subject.isType() || subject.is(Op.VARIABLE);
    return OriginTrace.of(
        Optional.of(subject)
            .filter(global -> global.isRemark() || global.is(Op.VARIABLE))
            .flatMap(global -> debug.ofNode(global, role))
            .orElseGet(
                () ->
                    SourceLocation.inInput(
                        role,
                        isNamed ? nameOf(subject.result()).orElse("") : "",
                        lineOf(instruction))),
        code);
  }

  private String codeOf(Instruction instruction) {
    String opcode =
        instruction.name().isEmpty() ? "opcode " + instruction.opcode() : instruction.name();
    String detail =
        instruction.is(Op.EXT_INST) ? instruction.operand(1).name() : instruction.decoration();
    return (instruction.result() == 0 ? "" : spellingOf(instruction.result()) + " = ")
        + (opcode + " " + detail).strip();
  }

  private Optional<String> nameOf(int id) {
    return original.globals().stream()
        .filter(
            global ->
                global.is(Op.ENTRY_POINT)
                    ? global.word(1) == id
                    : global.word(0) == id
                        && (global.is(Op.NAME) || global.decoration().equals("LinkageAttributes")))
        .map(Instruction::string)
        .filter(name -> !name.isEmpty())
        .map(name -> GLSLANG_SIGNATURE.matcher(name).replaceFirst("$1"))
        .findFirst();
  }

  private String spellingOf(int id) {
    return assembly
        .map(layout -> layout.spellings().get(id))
        .orElse("%" + Integer.toUnsignedString(id));
  }

  private int lineOf(Instruction instruction) {
    int words =
        original.instructions().subList(0, instruction.key() - 1).stream()
            .mapToInt(Instruction::wordCount)
            .sum();
    return assembly
        .map(layout -> layout.lines().floorEntry(words))
        .map(Map.Entry::getValue)
        .orElse(instruction.key());
  }
}
