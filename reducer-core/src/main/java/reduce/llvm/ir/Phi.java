package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;

/** Reads and builds the entries of phi instructions. */
public final class Phi {
  /** The value that a phi takes when control comes from a block. */
  public record Incoming(Term value, Local block) {}

  private Phi() {}

  public static Type type(Operation phi) {
    return (Type) phi.items().get(0);
  }

  public static List<Incoming> entries(Operation phi) {
    List<Incoming> entries = new ArrayList<>();
    for (int i = 1; i < phi.items().size(); i += 2) {
      entries.add(new Incoming(phi.operand(i).value(), phi.operand(i + 1).local()));
    }
    return entries;
  }

  public static Operation of(Type type, List<Incoming> entries) {
    return withEntries(Operation.of("phi", type), entries);
  }

  public static Operation withEntries(Operation phi, List<Incoming> entries) {
    List<Term> items = new ArrayList<>(List.of(type(phi)));
    for (Incoming entry : entries) {
      items.add(new Operand(type(phi), entry.value()));
      items.add(Operand.label(entry.block()));
    }
    return phi.withItems(items);
  }
}
