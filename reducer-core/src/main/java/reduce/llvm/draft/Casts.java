package reduce.llvm.draft;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Type;

/** Chooses the opcode that converts one type to another. */
public final class Casts {
  private Casts() {}

  /** A cast of an operand to a type, as like an earlier one as it can be; empty if none exists. */
  public static Optional<Operation> like(Operation model, Operand source, Type target) {
    return Optional.ofNullable(opcode(source.type(), target, model.opcode()))
        .map(
            opcode ->
                new Operation(
                    opcode,
                    model.is(opcode) ? model.flags() : List.of(),
                    List.of(source, target),
                    model.tail()));
  }

  private static @Nullable String opcode(Type from, Type to, String preferred) {
    boolean sameLanes = from.isVector() == to.isVector() && lanes(from) == lanes(to);
    boolean sameBits = bits(from) > 0 && bits(from) == bits(to);
    if (!sameLanes || (sameBits && preferred.equals("bitcast"))) {
      return sameBits ? "bitcast" : null;
    }
    Type source = from.lane();
    Type target = to.lane();
    if (source instanceof Type.Pointer pointer) {
      if (target instanceof Type.Pointer other) {
        return pointer.space().equals(other.space()) ? "bitcast" : "addrspacecast";
      }
      return target.integerBits() > 0 ? "ptrtoint" : null;
    } else if (target instanceof Type.Pointer) {
      return source.integerBits() > 0 ? "inttoptr" : null;
    }
    return bits(source) > 0 && bits(target) > 0 ? numeric(source, target, preferred) : null;
  }

  private static String numeric(Type source, Type target, String preferred) {
    boolean fromInteger = source.integerBits() > 0;
    if (fromInteger != (target.integerBits() > 0)) {
      boolean unsigned = preferred.contains("ui");
      return fromInteger ? (unsigned ? "uitofp" : "sitofp") : (unsigned ? "fptoui" : "fptosi");
    } else if (bits(source) == bits(target)) {
      return "bitcast";
    } else if (bits(source) > bits(target)) {
      return fromInteger ? "trunc" : "fptrunc";
    }
    return !fromInteger ? "fpext" : preferred.equals("sext") ? "sext" : "zext";
  }

  private static long lanes(Type type) {
    return type.isVector() ? ((Type.Sequence) type).length() : 1;
  }

  private static long bits(Type type) {
    return lanes(type) * (type.lane().integerBits() + type.lane().floatBits());
  }
}
