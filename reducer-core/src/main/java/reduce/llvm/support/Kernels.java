package reduce.llvm.support;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Types;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** The kernels and shader entry points of a module, and how each departs from a kernel's form. */
public final class Kernels {
  private static final Symbol NVVM = new Symbol("!nvvm.annotations");

  /** Before SPIR had attachments, this list held the kernels. */
  private static final Symbol OPENCL = new Symbol("!opencl.kernels");

  private static final Set<String> HLSL_ATTRIBUTES =
      Set.of("\"hlsl.shader\"", "\"hlsl.numthreads\"");

  private final IrModule module;
  private final Map<Symbol, KernelKind> kinds = new HashMap<>();
  private final Set<Symbol> called = new HashSet<>();

  public Kernels(IrModule module) {
    this.module = module;
    annotations(OPENCL).forEach(node -> mark(node, KernelKind.OPENCL));
    annotations(NVVM)
        .filter(node -> node.text().contains("!\"kernel\""))
        .forEach(node -> mark(node, KernelKind.PTX));
    for (Function function : module.all(Function.class).toList()) {
      (hlslAttributes(function).isEmpty() ? KernelKind.of(function) : Optional.of(KernelKind.HLSL))
          .ifPresent(kind -> kinds.put(function.name(), kind));
    }
    module
        .functions()
        .flatMap(function -> module.references(function.name()).stream())
        .filter(kinds::containsKey)
        .forEach(called::add);
  }

  List<Function> all() {
    return module.all(Function.class).filter(f -> kinds.containsKey(f.name())).toList();
  }

  /** Whether annotations stay whole, and a shader keeps its stage and an entry point. */
  boolean keepsRoleOf(Kernels old) {
    boolean wasShader =
        old.kinds.containsValue(KernelKind.HLSL) && !Triples.of(old.module).endsWith("library");
    boolean isShader = kinds.containsValue(KernelKind.HLSL);
    return (hasWholeAnnotations() || !old.hasWholeAnnotations())
        && (isShader ? Triples.of(module).equals(Triples.of(old.module)) : !wasShader);
  }

  /** Whether a function can have one more parameter, and be no less of a plain kernel. */
  public boolean mayAlsoTake(Function function, Type type) {
    KernelKind kind = kinds.get(function.name());
    return kind == null
        || (kind.faults(new Operand(type, Word.NOTHING), module).isEmpty()
            && Terms.only(Modifier.class, function.suffix()).stream()
                .noneMatch(attachment -> attachment.kind().startsWith("!kernel_arg_")));
  }

  /** What sets a function apart from a plain kernel of its kind; nothing if it is no kernel. */
  Set<String> faults(Function kernel) {
    KernelKind kind = kinds.get(kernel.name());
    Set<String> faults = new HashSet<>();
    if (kind == null) {
      return faults;
    }
    if (!kernel.result().equals(Types.VOID)) {
      faults.add("returns a value");
    }
    if (kernel.variadic()) {
      faults.add("is variadic");
    }
    if (!kernel.isDefined()) {
      faults.add("has no body");
    }
    if (called.contains(kernel.name())) {
      faults.add("is called");
    }
    kernel.parameters().forEach(parameter -> faults.addAll(kind.faults(parameter, module)));
    if (kind == KernelKind.HLSL) {
      // No value of these is plainer than another, so an entry point keeps the ones that it has.
      faults.add("has " + hlslAttributes(kernel));
    }
    Terms.only(Modifier.class, kernel.suffix()).stream()
        .filter(attachment -> isCutShort(attachment, kernel))
        .forEach(attachment -> faults.add("has a short " + attachment.kind()));
    return faults;
  }

  private boolean isCutShort(Modifier attachment, Function kernel) {
    String kind = attachment.kind();
    int needed =
        kind.startsWith("!kernel_arg_")
            ? kernel.parameters().size()
            : kind.matches("!(?:reqd_work_group_size|work_group_size_hint)") ? 3 : 0;
    return needed > 0
        && attachment.terms().stream()
            .flatMap(term -> module.node(term).stream())
            .anyMatch(node -> node.items().size() < needed);
  }

  /** An annotation of NVVM is a global and pairs of a key and a value. */
  private boolean hasWholeAnnotations() {
    return annotations(NVVM).allMatch(node -> node.items().size() % 2 == 1);
  }

  private Stream<BracketedList> annotations(Symbol list) {
    return module.node(list).stream()
        .flatMap(nodes -> nodes.items().stream())
        .flatMap(node -> module.node(node).stream());
  }

  private void mark(BracketedList annotation, KernelKind kind) {
    annotation.find(Symbol.class).stream()
        .filter(Symbol::isGlobal)
        .forEach(function -> kinds.put(function, kind));
  }

  private List<String> hlslAttributes(Function function) {
    return function.suffix().stream()
        .flatMap(this::withItsGroup)
        .flatMap(term -> term.find(Modifier.class).stream())
        .filter(attribute -> HLSL_ATTRIBUTES.contains(attribute.kind()))
        .map(Term::text)
        .sorted()
        .toList();
  }

  private Stream<Term> withItsGroup(Term attribute) {
    return attribute instanceof Modifier group && group.kind().equals(Modifier.ATTRIBUTES)
        ? module.find(Definition.class, group.terms().get(0)).map(Definition::value).stream()
        : Stream.of(attribute);
  }
}
