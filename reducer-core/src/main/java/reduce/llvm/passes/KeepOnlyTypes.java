package reduce.llvm.passes;

import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.edit.Change;
import reduce.llvm.edit.Draft;
import reduce.llvm.model.Function;
import reduce.llvm.model.IrModule;
import reduce.llvm.model.Modifier;
import reduce.llvm.model.Operand;
import reduce.llvm.model.Symbol;
import reduce.llvm.model.Term;
import reduce.llvm.model.Type;
import reduce.llvm.model.Variable;
import reduce.llvm.model.Word;

/** Tries one variable of each of some types in place of all the code: often only a type matters. */
final class KeepOnlyTypes implements IrPass {
  /** SPIR-V has no module-level variables in the default address space. */
  private static final List<Term> IN_GLOBAL_MEMORY =
      List.of(Modifier.addressSpace("1"), new Word("global"));

  private final String variant;
  private final double risk;
  private final Predicate<Type> keeps;

  private KeepOnlyTypes(String variant, double risk, Predicate<Type> keeps) {
    this.variant = variant;
    this.risk = risk;
    this.keeps = keeps;
  }

  /** Keeps the types that the failure names. */
  static KeepOnlyTypes named(Suspects suspects) {
    return new KeepOnlyTypes("named", 0.3, suspects::include);
  }

  /** Keeps every type but the common scalars and pointers. */
  static KeepOnlyTypes unusual() {
    return new KeepOnlyTypes("unusual", 0.9, KeepOnlyTypes::isUnusual);
  }

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    if (module.all(Function.class).findAny().isEmpty()) {
      return Stream.empty();
    }
    List<Type> types =
        ModuleTypes.of(module).stream()
            .filter(keeps)
            .filter(type -> fitsVariable(type, module))
            .toList();
    Edits edits = new Edits();
    if (!types.isEmpty()) {
      edits.add("module", variant, risk, draft -> replaceCode(draft, types));
    }
    return edits.stream();
  }

  private static boolean isUnusual(Type type) {
    int bits = type.integerBits();
    return type instanceof Type.Scalar
        ? type.floatBits() > 64
            || (bits > 1 && (bits < 8 || bits > 64 || Integer.bitCount(bits) > 1))
        : !(type instanceof Type.Pointer);
  }

  private static boolean fitsVariable(Type type, IrModule module) {
    Stream<Symbol> names = module.reachableFrom(type.find(Symbol.class).stream()).stream();
    return Stream.concat(Stream.of(type), names.map(name -> module.resolve(new Type.Named(name))))
            .flatMap(part -> part.find(Type.class).stream())
            .noneMatch(part -> part instanceof Type.Target || part.text().startsWith("<vscale"))
        && !(type instanceof Type.Prototype)
        && !module.resolve(type).text().equals("opaque");
  }

  private static void replaceCode(Draft draft, List<Type> types) {
    Iterator<Symbol> names = PlainNames.free(draft, "@g").iterator();
    List<Symbol> globals = draft.entries().keySet().stream().filter(Symbol::isGlobal).toList();
    for (Type type : types) {
      draft.put(new Variable(names.next(), IN_GLOBAL_MEMORY, Operand.zero(type), List.of()));
    }
    globals.forEach(draft::remove);
  }
}
