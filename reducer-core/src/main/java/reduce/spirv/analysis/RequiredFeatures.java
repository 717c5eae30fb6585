package reduce.spirv.analysis;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.Operand;
import reduce.spirv.model.SpirvModule;

/** The capabilities and extensions that a module's contents call for. */
public final class RequiredFeatures {
  private static final Pattern ABOUT_IMAGES = Pattern.compile("Image|Sample[dr]|Texel|Attachment");
  private static final Pattern NARROW = Pattern.compile("(?<!\\d)(16|8)(?!\\d)|half");
  private static final int FIRST_VENDOR_CAPABILITY = 4000;

  private final SpirvModule module;

  /** Each need is met by any one of its names. */
  private final Set<List<String>> needs = new HashSet<>();

  /** Opcodes and their classes, scalar types such as {@code Int16}, and other notable contents. */
  private final Set<String> contents = new HashSet<>();

  private RequiredFeatures(SpirvModule module) {
    this.module = module;
    module.instructions().forEach(this::visit);
    ModuleTraits.of(module).capabilities().stream().filter(this::hasHiddenUse).forEach(this::need);
    module.globals(Op.EXTENSION).stream()
        .map(Instruction::string)
        .filter(
            name -> contents.contains("unknown") || (name.contains("AMD") && hasNarrowType(name)))
        .forEach(this::need);
    Set<String> provided = provided(module.globals());
    needs.removeIf(need -> Collections.disjoint(provided, need));
  }

  public static RequiredFeatures of(SpirvModule module) {
    return module.view(RequiredFeatures.class, () -> new RequiredFeatures(module));
  }

  /** A module's OpCapability and OpExtension instructions. */
  public static List<Instruction> features(SpirvModule module) {
    return module.globals().stream()
        .filter(g -> g.is(Op.CAPABILITY) || g.is(Op.EXTENSION))
        .toList();
  }

  /** Whether these capabilities and extensions meet every need that the module's own do. */
  public boolean areMetBy(List<Instruction> declarations) {
    Set<String> provided = provided(declarations);
    return needs.stream().noneMatch(need -> Collections.disjoint(provided, need));
  }

  private static Set<String> provided(List<Instruction> globals) {
    Set<String> names =
        ModuleTraits.withImplied(globals.stream().filter(g -> g.is(Op.CAPABILITY)).toList());
    globals.stream().filter(g -> g.is(Op.EXTENSION)).forEach(g -> names.add(g.string()));
    return names;
  }

  private void visit(Instruction instruction) {
    if (contents.add(instruction.name())) {
      instruction.form().ifPresentOrElse(form -> need(form, true), () -> contents.add("unknown"));
      contents.add(instruction.family());
    }
    for (Operand operand : instruction.operands()) {
      operand.kind().forms(operand.word()).forEach(f -> need(f, !instruction.is(Op.CAPABILITY)));
    }
    int width = instruction.word(0);
    switch (instruction.opcode()) {
      case Op.TYPE_INT ->
          contents.add(List.of(8, 16, 32, 64).contains(width) ? "Int" + width : "odd integer");
      case Op.TYPE_FLOAT -> contents.add("Float" + width);
      case Op.TYPE_VECTOR -> contents.add(instruction.word(1) > 4 ? "long vector" : "vector");
      case Op.EXT_INST_IMPORT ->
          need(
              Grammar.set(instruction.string()).isNonSemantic()
                  ? "SPV_KHR_non_semantic_info"
                  : instruction.string());
      case Op.VARIABLE -> {}
      default -> {
        if (isPointerValue(instruction)) {
          contents.add("pointer value");
        }
      }
    }
  }

  /** Whether it treats a pointer as more than a name for part of a variable. */
  private boolean isPointerValue(Instruction instruction) {
    Types types = Types.of(module);
    if (instruction.is(Op.TYPE_POINTER)) {
      return types.isPointer(instruction.word(1));
    }
    return instruction.name().startsWith("OpPtr")
        || (types.isPointer(instruction.type())
            && !instruction.is(Op.ACCESS_CHAIN)
            && !instruction.is(Op.IN_BOUNDS_ACCESS_CHAIN));
  }

  private void need(GrammarEntry form, boolean needsCapability) {
    if (needsCapability && !form.capabilities().isEmpty()) {
      needs.add(
          form.capabilities().stream().map(name -> ModuleTraits.capability(name).name()).toList());
    }
    if (!form.extensions().isEmpty() && module.header().version() < form.version()) {
      needs.add(form.extensions());
    }
  }

  private void need(String name) {
    needs.add(List.of(name));
  }

  /** The grammar does not say all that a capability allows, so its name must tell its subject. */
  private boolean hasHiddenUse(String capability) {
    if (contents.contains("unknown")
        && ModuleTraits.capability(capability).number() >= FIRST_VENDOR_CAPABILITY) {
      return true;
    }
    if (capability.matches("(Int|Float)\\d+")) {
      return contents.contains(capability);
    }
    if (capability.matches("Vector(16|Any.*)|LongVector.*")) {
      return contents.contains("long vector");
    }
    return (capability.equals("Linkage") && !contents.contains("OpEntryPoint"))
        || hasNarrowType(capability)
        || (ABOUT_IMAGES.matcher(capability).find() && contents.contains("OpTypeImage"))
        || (capability.contains("Atomic") && contents.contains("Atomic"))
        || (capability.contains("Scope") && ModuleTraits.of(module).needsMemoryOperands())
        || (capability.startsWith("ArbitraryPrecisionInt") && contents.contains("odd integer"))
        || (capability.startsWith("DotProduct") && contents.contains("Arithmetic"))
        || (capability.startsWith("RuntimeDescriptor") && contents.contains("OpTypeRuntimeArray"))
        || (capability.startsWith("VariablePointers") && contents.contains("pointer value"));
  }

  private boolean hasNarrowType(String name) {
    Matcher narrow = NARROW.matcher(name);
    if (!narrow.find()) {
      return false;
    }
    String width = narrow.group().equals("8") ? "8" : "16";
    return contents.contains("Float" + width)
        || (contents.contains("Int" + width) && !name.contains("Float"));
  }
}
