package reduce.spirv.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import reduce.spirv.grammar.Op;

/**
 * A module, valid or not: a header and a list of instructions. Functions, definitions and users are
 * views of that list, made when first needed by the one thread that runs a search.
 */
public final class SpirvModule {
  private final Header header;
  private final List<Instruction> instructions;
  private final Map<Class<?>, Object> views = new HashMap<>();

  private record Layout(List<Instruction> globals, List<Function> functions) {}

  private record Definitions(Map<Integer, Instruction> byId) {}

  private record Users(Map<Integer, List<Instruction>> byId) {}

  private record Owners(Map<Integer, Function> byKey) {}

  public SpirvModule(Header header, List<Instruction> instructions) {
    this.header = header;
    this.instructions = List.copyOf(instructions);
  }

  public Header header() {
    return header;
  }

  public List<Instruction> instructions() {
    return instructions;
  }

  /** An analysis of this module, which is made once. */
  public <T> T view(Class<T> type, Supplier<T> analysis) {
    Object view = views.get(type);
    if (view == null) {
      view = analysis.get();
      views.put(type, view);
    }
    return type.cast(view);
  }

  /** The instructions outside functions, be they before, between or after them. */
  public List<Instruction> globals() {
    return view(Layout.class, this::layOut).globals();
  }

  public List<Instruction> globals(int opcode) {
    return globals().stream().filter(global -> global.is(opcode)).toList();
  }

  public List<Function> functions() {
    return view(Layout.class, this::layOut).functions();
  }

  /** The function that an instruction is part of, its head included. */
  public Optional<Function> owner(Instruction instruction) {
    return Optional.ofNullable(view(Owners.class, this::owners).byKey().get(instruction.key()));
  }

  public Optional<Function> function(int id) {
    return definition(id).filter(head -> head.is(Op.FUNCTION)).flatMap(this::owner);
  }

  public Optional<Instruction> definition(int id) {
    return Optional.ofNullable(view(Definitions.class, this::definitions).byId().get(id));
  }

  public boolean defines(int id, int opcode) {
    return definition(id).filter(definition -> definition.is(opcode)).isPresent();
  }

  /** The type of a value, or 0. */
  public int typeOf(int id) {
    return definition(id).map(Instruction::type).orElse(0);
  }

  /** The instructions that name an id or may do so, each once, annotations included. */
  public List<Instruction> users(int id) {
    return view(Users.class, this::users).byId().getOrDefault(id, List.of());
  }

  public long wordCount() {
    return Header.WORDS + instructions.stream().mapToLong(Instruction::wordCount).sum();
  }

  public SpirvModule with(List<Instruction> others) {
    return new SpirvModule(header, others);
  }

  public SpirvModule map(UnaryOperator<Instruction> change) {
    return with(instructions.stream().map(change).toList());
  }

  public SpirvModule without(Predicate<Instruction> isDropped) {
    return with(instructions.stream().filter(isDropped.negate()).toList());
  }

  public SpirvModule mapFunctions(UnaryOperator<Function> change) {
    List<Instruction> changed = new ArrayList<>(instructions.size());
    split(changed::add, function -> changed.addAll(change.apply(function).instructions()));
    return with(changed);
  }

  private void split(Consumer<Instruction> globals, Consumer<Function> functions) {
    int at = 0;
    while (at < instructions.size()) {
      int start = at++;
      if (instructions.get(start).is(Op.FUNCTION)) {
        while (at < instructions.size()
            && !instructions.get(at).is(Op.FUNCTION)
            && !instructions.get(at - 1).is(Op.FUNCTION_END)) {
          at++;
        }
        functions.accept(Function.of(instructions.subList(start, at)));
      } else {
        globals.accept(instructions.get(start));
      }
    }
  }

  private Layout layOut() {
    Layout layout = new Layout(new ArrayList<>(), new ArrayList<>());
    split(layout.globals()::add, layout.functions()::add);
    return layout;
  }

  private Owners owners() {
    Map<Integer, Function> byKey = new HashMap<>();
    functions().forEach(f -> f.instructions().forEach(part -> byKey.put(part.key(), f)));
    return new Owners(byKey);
  }

  private Definitions definitions() {
    Map<Integer, Instruction> byId = new HashMap<>(2 * instructions.size());
    for (Instruction instruction : instructions) {
      if (instruction.result() != 0) {
        byId.putIfAbsent(instruction.result(), instruction);
      }
    }
    return new Definitions(byId);
  }

  private Users users() {
    Map<Integer, List<Instruction>> byId = new HashMap<>(2 * instructions.size());
    for (Instruction user : instructions) {
      user.forEachUse(
          id -> {
            List<Instruction> users = byId.computeIfAbsent(id, unused -> new ArrayList<>(2));
            if (users.isEmpty() || !users.get(users.size() - 1).equals(user)) {
              users.add(user);
            }
          });
    }
    return new Users(byId);
  }
}
