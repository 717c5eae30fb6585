package reduce.spirv.edit;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import reduce.spirv.model.Instruction;

/** Ids that give way to others. */
final class Substitution {
  private final Map<Integer, Integer> others = new HashMap<>();

  void put(int id, int other) {
    if (resolve(other) == id) {
      throw new Conflict("an id would stand for itself");
    }
    others.put(id, other);
  }

  boolean has(int id) {
    return others.containsKey(id);
  }

  int resolve(int id) {
    int last = id;
    while (others.containsKey(last)) {
      last = others.get(last);
    }
    // Shortening the chain keeps a long one from costing its length for each link.
    int link = id;
    while (link != last) {
      link = requireNonNull(others.put(link, last));
    }
    return last;
  }

  /** What was said about an old id is not true of the new one, and so is left for the repair. */
  Instruction applyTo(Instruction instruction) {
    return others.isEmpty() || instruction.isAnnotation() || instruction.isRemark()
        ? instruction
        : instruction.mapUses(this::resolve);
  }
}
