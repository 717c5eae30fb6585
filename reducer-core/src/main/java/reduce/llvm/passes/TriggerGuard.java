package reduce.llvm.passes;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Type;
import reduce.llvm.model.IrModule;

/**
 * Ties a type that the failure names to the reason that it is there. A tool that refuses {@code i2}
 * does so in the same words wherever it stands, but the fix for a switch is none for a variable.
 */
public final class TriggerGuard {
  private static final String MEMBER = "member";
  private static final String BUILTIN = "builtin";
  private static final String CALL = "call";

  /** These hand a value on in the same type, so the reason for the type lies further on. */
  private static final Set<String> HAND_ON =
      Set.of(
          "phi", "select", "freeze", "add", "sub", "mul", "and", "or", "xor", "shl", "lshr",
          "ashr");

  private final Set<String> types;

  public TriggerGuard(String failure) {
    types = new Suspects(failure).types();
  }

  /** Whether each such type is gone or in a place that it had, and has entered no ordinary call. */
  public boolean allows(IrModule before, IrModule after) {
    return types.stream()
        .allMatch(type -> holds(type, before, after) && !entersCall(type, before, after));
  }

  /** In the signature of an ordinary function, a type looks like the user's own choice. */
  private static boolean entersCall(String type, IrModule before, IrModule after) {
    Predicate<Entry> passesIt = entry -> places(type, entry.entity()).contains(CALL);
    return mentioning(type, after).filter(entry -> !isIn(before, entry)).anyMatch(passesIt)
        && mentioning(type, before).noneMatch(passesIt);
  }

  private static boolean holds(String type, IrModule before, IrModule after) {
    Set<String> had = new HashSet<>();
    mentioning(type, before)
        .filter(entry -> !isIn(after, entry))
        .forEach(entry -> had.addAll(places(type, entry.entity())));
    List<Entry> left = mentioning(type, after).toList();
    if (had.isEmpty() || left.stream().noneMatch(entry -> occurs(type, entry.entity()))) {
      return true;
    }
    for (Entry entry : left) {
      for (String place : places(type, entry.entity())) {
        if (had.contains(MEMBER)
            ? place.equals(MEMBER)
            : had.contains(place) || isIn(before, entry)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isIn(IrModule module, Entry entry) {
    return entry.equals(module.entries().get(entry.entity().name()));
  }

  /** Goes by the text, so as to parse few bodies. */
  private static Stream<Entry> mentioning(String type, IrModule module) {
    return module.entries().values().stream()
        .filter(entry -> !entry.entity().name().isMetadata() && entry.text().contains(type));
  }

  private static boolean occurs(String type, Entity entity) {
    return entity.find(Type.class).stream().anyMatch(other -> is(other, type));
  }

  /** The opcodes that consume the type, and whether a structure has it as a member. */
  private static Set<String> places(String type, Entity entity) {
    Set<String> places = new HashSet<>();
    for (Type.Struct struct : entity.find(Type.Struct.class)) {
      if (struct.fields().stream().anyMatch(field -> is(field, type))) {
        places.add(MEMBER);
      }
    }
    for (Operation operation : entity.find(Operation.class)) {
      if (!HAND_ON.contains(operation.opcode())
          && operation.operands().stream().anyMatch(operand -> is(operand.type(), type))) {
        places.add(
            operation.callee().filter(Symbol::looksBuiltin).isPresent()
                ? BUILTIN
                : operation.opcode());
      }
    }
    return places;
  }

  private static boolean is(Type type, String key) {
    return Suspects.key(type.text()).equals(key);
  }
}
