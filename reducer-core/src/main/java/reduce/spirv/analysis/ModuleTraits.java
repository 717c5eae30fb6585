package reduce.spirv.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** The facts about a whole module that decide which rules it must follow. */
public final class ModuleTraits {
  private final SpirvModule module;
  private final Set<String> capabilities;
  private final Set<Integer> entryFunctions = new HashSet<>();
  private final String addressing;
  private final String memoryModel;

  private ModuleTraits(SpirvModule module) {
    this.module = module;
    capabilities = withImplied(module.globals(Op.CAPABILITY));
    module.globals(Op.ENTRY_POINT).forEach(entry -> entryFunctions.add(entry.word(1)));
    Optional<Instruction> model = module.globals(Op.MEMORY_MODEL).stream().findFirst();
    addressing = model.map(m -> m.operand(0).name()).orElse("");
    memoryModel = model.map(m -> m.operand(1).name()).orElse("");
  }

  public static ModuleTraits of(SpirvModule module) {
    return module.view(ModuleTraits.class, () -> new ModuleTraits(module));
  }

  /** The names of the capabilities that some OpCapability instructions declare or imply. */
  public static Set<String> withImplied(List<Instruction> declarations) {
    Set<String> names = new HashSet<>();
    Deque<GrammarEntry> pending = new ArrayDeque<>();
    declarations.forEach(d -> d.operand(0).kind().form(d.word(0)).ifPresent(pending::add));
    while (!pending.isEmpty()) {
      GrammarEntry capability = pending.remove();
      if (names.add(capability.name())) {
        capability.capabilities().forEach(implied -> pending.add(capability(implied)));
      }
    }
    return names;
  }

  static GrammarEntry capability(String spelling) {
    return Grammar.kind("Capability").form(spelling).orElseThrow();
  }

  Set<String> capabilities() {
    return capabilities;
  }

  public boolean has(String capability) {
    return capabilities.contains(capability);
  }

  /** Whether control flow must be structured, and interfaces laid out. */
  public boolean isShader() {
    return has("Shader");
  }

  /** Whether a pointer is a value like any other. */
  public boolean hasPhysicalPointers() {
    return addressing.equals("Physical32") || addressing.equals("Physical64");
  }

  /** Whether loads and stores may be required to have their optional operands. */
  public boolean needsMemoryOperands() {
    return addressing.equals("PhysicalStorageBuffer64") || memoryModel.equals("Vulkan");
  }

  /** Whether it may do without entry points. Vulkan does not allow a shader to become a library. */
  public boolean mayBeLibrary() {
    return !isShader() || has("Linkage");
  }

  public boolean isEntry(Function function) {
    return entryFunctions.contains(function.id());
  }

  /** Whether it is the one entry point of a module that must have one. */
  public boolean isIndispensable(Function function) {
    return !mayBeLibrary() && isEntry(function) && entryFunctions.size() == 1;
  }

  public List<Instruction> calls(Function function) {
    return module.users(function.id()).stream().filter(user -> user.is(Op.FUNCTION_CALL)).toList();
  }

  /** Whether reflection describes the function, which then must keep its entry point and name. */
  public boolean isReflected(int function) {
    return module.users(function).stream()
        .anyMatch(user -> user.isRemark() && !user.operand(1).kind().isDebugInfo());
  }

  /**
   * Whether only calls depend on the function's type. A declaration's type is not ours to change.
   */
  public boolean hasFreeSignature(Function function) {
    return function.hasBody()
        && module.users(function.id()).stream()
            .allMatch(
                user ->
                    user.is(Op.FUNCTION_CALL)
                        || user.is(Op.ENTRY_POINT)
                        || user.isAnnotation()
                        || user.isRemark());
  }
}
