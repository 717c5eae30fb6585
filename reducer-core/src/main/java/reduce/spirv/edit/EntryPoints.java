package reduce.spirv.edit;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.EntryPoint;
import reduce.spirv.analysis.ModuleTraits;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Function;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** The entry points of a module, and the functions that it has for a linker alone. */
public record EntryPoints(SpirvModule module) {
  public List<EntryPoint> all() {
    return roots().map(this::entryPoint).distinct().toList();
  }

  /** The module without the functions that only the other entry points call. */
  public Optional<SpirvModule> keeping(Set<String> names) {
    Set<Integer> kept = new HashSet<>();
    roots().filter(root -> names.contains(entryPoint(root).name())).forEach(f -> reach(f, kept));
    List<Function> gone = module.functions().stream().filter(f -> !kept.contains(f.id())).toList();
    return Editor.apply(module, List.of(draft -> gone.forEach(draft::delete)));
  }

  private Stream<Function> roots() {
    ModuleTraits traits = ModuleTraits.of(module);
    return module.functions().stream()
        .filter(f -> f.hasBody() && (traits.isEntry(f) || traits.calls(f).isEmpty()));
  }

  private EntryPoint entryPoint(Function function) {
    Optional<String> asEntry = nameIn(Op.ENTRY_POINT, function);
    return new EntryPoint(
        asEntry.or(() -> nameIn(Op.NAME, function)).orElse("%" + function.id()),
        asEntry.isPresent());
  }

  private Optional<String> nameIn(int opcode, Function function) {
    return module.users(function.id()).stream()
        .filter(user -> user.is(opcode))
        .map(Instruction::string)
        .findFirst();
  }

  private void reach(Function function, Set<Integer> reached) {
    if (reached.add(function.id())) {
      function.body().stream()
          .flatMap(instruction -> instruction.ids().stream())
          .flatMap(id -> module.function(id).stream())
          .forEach(callee -> reach(callee, reached));
    }
  }
}
