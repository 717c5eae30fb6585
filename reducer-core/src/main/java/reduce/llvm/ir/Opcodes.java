package reduce.llvm.ir;

import java.util.HashSet;
import java.util.Set;

/** The families of opcodes, from LLVM 3.6 to 23. */
public final class Opcodes {
  public static final Set<String> CALLS = words("call invoke callbr");
  public static final Set<String> CALL_PREFIXES = words("tail musttail notail");

  public static final Set<String> CASTS =
      words(
          "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr"
              + " bitcast addrspacecast");

  public static final Set<String> DIVISIONS = words("udiv sdiv urem srem");

  /** Those whose two operands share one type, which is written once. */
  public static final Set<String> BINARY =
      union(
          DIVISIONS,
          words("add sub mul shl lshr ashr and or xor fadd fsub fmul fdiv frem icmp fcmp"));

  public static final Set<String> TERMINATORS =
      words(
          "ret br switch indirectbr invoke callbr resume catchswitch catchret cleanupret"
              + " unreachable");

  /** Those that must open a block to which exceptions unwind. */
  public static final Set<String> PADS = words("landingpad catchpad cleanuppad catchswitch");

  /** Those that are, or once were, constant expressions too. */
  public static final Set<String> CONSTANT =
      union(
          union(CASTS, BINARY),
          words(
              "getelementptr select fneg extractelement insertelement shufflevector extractvalue"
                  + " insertvalue"));

  public static final Set<String> ALL =
      union(
          union(union(CONSTANT, CALLS), union(TERMINATORS, PADS)),
          words("alloca load store fence cmpxchg atomicrmw phi va_arg freeze"));

  private Opcodes() {}

  private static Set<String> words(String list) {
    return Set.of(list.split(" "));
  }

  private static Set<String> union(Set<String> some, Set<String> more) {
    Set<String> all = new HashSet<>(some);
    all.addAll(more);
    return Set.copyOf(all);
  }
}
