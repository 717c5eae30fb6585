package reduce.llvm.support;

import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import reduce.llvm.ir.Constants;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;

/**
 * The ways in which a module that verifies can still be one that a compiler need not accept. A
 * candidate may have each of them only if the module that it was made from has it.
 */
public final class SupportCheck {
  private final IrModule before;
  private final IrModule after;
  private final Counterparts counterparts;

  private SupportCheck(IrModule before, IrModule after) {
    this.before = before;
    this.after = after;
    this.counterparts = new Counterparts(before, after);
  }

  /**
   * Whether a compiler that must accept one module must accept the other too.
   *
   * @param canLink false if the compiler is known to need every definition, whatever the triple
   */
  public static boolean allows(IrModule before, IrModule after, boolean canLink) {
    SupportCheck check = new SupportCheck(before, after);
    return ((canLink && Triples.canLink(Triples.of(before))) || check.keepsDefinitions())
        && check.keepsBuiltins()
        && check.keepsKernels()
        && (!initialisesLocalMemory(after) || initialisesLocalMemory(before))
        && check.keepsFunclets();
  }

  private boolean keepsDefinitions() {
    return after
        .entities()
        .filter(entity -> isUndefined(entity) && !wasAsUndefined(entity))
        .allMatch(entity -> after.referrers(Set.of(entity.name())).isEmpty());
  }

  private boolean wasAsUndefined(Entity declaration) {
    Optional<Entity> old = counterparts.of(declaration);
    return (old.isPresent() ? old.stream() : before.entities())
        .anyMatch(
            other ->
                isUndefined(other)
                    && Builtin.meaning(other.name()).equals(Builtin.meaning(declaration.name())));
  }

  private static boolean isUndefined(Entity entity) {
    return (entity instanceof Function function && !function.isDefined())
        || (entity instanceof Variable variable && !variable.isDefined());
  }

  private boolean keepsBuiltins() {
    return after
        .all(Function.class)
        .filter(Function::isBuiltin)
        .allMatch(
            builtin ->
                oldFunction(builtin)
                    .filter(Function::isBuiltin)
                    .map(old -> new Builtin(builtin, after).standsFor(new Builtin(old, before)))
                    .orElse(true));
  }

  /** No GPU gives a work-group's memory a value before the kernel runs. */
  private static boolean initialisesLocalMemory(IrModule module) {
    return module
        .all(Variable.class)
        .filter(variable -> variable.addressSpace().equals("3") && variable.isDefined())
        .anyMatch(variable -> !Constants.isUndefined(variable.content().value()));
  }

  private boolean keepsKernels() {
    Kernels had = new Kernels(before);
    Kernels has = new Kernels(after);
    return has.keepsRoleOf(had)
        && has.all().stream()
            .allMatch(
                kernel -> {
                  Set<String> faults = has.faults(kernel);
                  return faults.isEmpty()
                      || oldFunction(kernel).map(had::faults).orElse(Set.of()).containsAll(faults);
                });
  }

  /** Inlining moves a fault to another function, so any function may have had it. */
  private boolean keepsFunclets() {
    return after
        .functions()
        .filter(function -> isChanged(function.name()))
        .flatMap(function -> Funclets.faults(function).stream())
        .distinct()
        .allMatch(fault -> before.functions().anyMatch(f -> Funclets.faults(f).contains(fault)));
  }

  private boolean isChanged(Symbol name) {
    return !Objects.equals(before.entries().get(name), after.entries().get(name));
  }

  private Optional<Function> oldFunction(Function function) {
    return counterparts.of(function).filter(Function.class::isInstance).map(Function.class::cast);
  }
}
