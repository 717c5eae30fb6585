package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;

/** Reads and builds the entries of phi instructions. */
public final class Phi {
  /** The value that a phi takes when control comes from a block. */
  public record Entry(Term value, Local block) {}

  private Phi() {}

  public static Type type(Operation phi) {
    return (Type) phi.items().get(0);
  }

  public static List<Entry> entries(Operation phi) {
    List<Entry> entries = new ArrayList<>();
    for (int i = 1; i < phi.items().size(); i += 2) {
      entries.add(new Entry(phi.operand(i).value(), phi.operand(i + 1).local()));
    }
    return entries;
  }

  public static Operation of(Type type, List<Entry> entries) {
    return withEntries(Operation.of("phi", type), entries);
  }

  public static Operation withEntries(Operation phi, List<Entry> entries) {
    List<Term> items = new ArrayList<>(List.of(type(phi)));
    for (Entry entry : entries) {
      items.add(new Operand(type(phi), entry.value()));
      items.add(Operand.label(entry.block()));
    }
    return phi.withItems(items);
  }
}
