package reduce.llvm.support;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;

/** The kinds of entry point, with the parameters that a host can pass to each. */
enum KernelKind {
  OPENCL("spir_kernel", "[123]"),
  PTX("ptx_kernel", "[01]?"),
  AMDGPU("amdgpu_kernel", "[0134]?"),
  AMDGPU_SHADER("amdgpu_(?:[vgpchel]s|cs_chain\\w*)", "[146]"),
  /** It is marked by an attribute, and reads its inputs through intrinsics. */
  HLSL("", "");

  private static final Pattern HOST_HANDLE =
      Pattern.compile("\"spirv\\.(?:Image|Sampler|Pipe|Queue)\"");
  private static final Set<Integer> WIDTHS = Set.of(8, 16, 32, 64);
  private static final Set<Long> LANES = Set.of(2L, 3L, 4L, 8L, 16L);

  private final String conventions;
  private final String addressSpaces;

  KernelKind(String conventions, String addressSpaces) {
    this.conventions = conventions;
    this.addressSpaces = addressSpaces;
  }

  /** The kind that a function's calling convention gives it. */
  static Optional<KernelKind> of(Function function) {
    return Terms.only(Modifier.class, function.prefix()).stream()
        .map(Modifier::kind)
        .filter(word -> word.endsWith("_kernel") || word.startsWith("amdgpu_"))
        .flatMap(word -> Stream.of(values()).filter(kind -> word.matches(kind.conventions)))
        .findFirst();
  }

  /** The reasons that a host could not pass a parameter. */
  Set<String> faults(Operand parameter, Scope module) {
    Set<String> faults = new HashSet<>();
    Type type = module.resolve(parameter.type());
    if (this == HLSL) {
      faults.add("takes " + type.text());
    } else if (type instanceof Type.Pointer pointer) {
      if (Terms.modifier(parameter.attributes(), "byval").isEmpty()
          && !pointer.space().matches(addressSpaces)) {
        faults.add("takes a pointer to address space " + pointer.space());
      }
    } else if (!takesValuesOf(type)) {
      faults.add("takes " + sortOf(type));
    }
    return faults;
  }

  private boolean takesValuesOf(Type type) {
    if (type instanceof Type.Target target) {
      return HOST_HANDLE.matcher(target.text()).find();
    } else if (type instanceof Type.Sequence vector && vector.isVector()) {
      return LANES.contains(vector.length()) && takesValuesOf(vector.element());
    } else if (type instanceof Type.Scalar) {
      return WIDTHS.contains(type.integerBits() + type.floatBits());
    }
    // OpenCL passes a structure through a byval pointer.
    return (this == PTX || this == AMDGPU) && !(type instanceof Type.Pointer);
  }

  /** An aggregate or a vector that a kernel took may shrink. */
  private String sortOf(Type type) {
    if (type.isVector()) {
      return takesValuesOf(type.lane()) ? "a vector of an odd length" : sortOf(type.lane());
    }
    return type instanceof Type.Struct || type instanceof Type.Sequence
        ? "an aggregate"
        : type.text();
  }
}
