package reduce.spirv.edit;

import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Gives out the ids and keys of new instructions. */
final class IdAllocator {
  /** The most that the specification asks a consumer to accept. */
  private static final int GREATEST_BOUND = 0x3FFFFF;

  private final int firstId;
  private int nextId;
  private int lastKey;

  IdAllocator(SpirvModule module) {
    int bound = module.header().bound();
    nextId = bound > 0 && bound <= GREATEST_BOUND ? bound : 1;
    for (Instruction instruction : module.instructions()) {
      nextId = Math.max(nextId, instruction.result() + 1);
      lastKey = Math.min(lastKey, instruction.key());
    }
    firstId = nextId;
  }

  int nextId() {
    return nextId++;
  }

  /** New keys count down from zero, so that none is taken for a place in the input. */
  Instruction keyed(Instruction instruction) {
    return instruction.withKey(--lastKey);
  }

  /** The header, with a bound above the new ids. */
  Header fit(Header header) {
    return nextId > firstId && Integer.compareUnsigned(nextId, header.bound()) > 0
        ? header.withBound(nextId)
        : header;
  }
}
