package reduce.spirv.binary;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.BitSet;
import java.util.List;
import reduce.engine.SyntaxException;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Modules as the bytes of a file, in either order. */
public final class Bytes {
  /** What spirv-as writes when nothing states a version. */
  private static final int DEFAULT_VERSION = 0x00010600;

  private Bytes() {}

  public static boolean hasMagic(byte[] head) {
    int first = head.length < 4 ? 0 : ByteBuffer.wrap(head).getInt();
    return first == Header.MAGIC || Integer.reverseBytes(first) == Header.MAGIC;
  }

  /**
   * Reads a module.
   *
   * @throws SyntaxException if the file is foreign or cut off; its line counts instructions
   */
  public static SpirvModule read(byte[] file) throws SyntaxException {
    if (!hasMagic(file)) {
      String cause = file.length == 0 ? "is empty" : "does not start with the magic 0x07230203";
      throw new SyntaxException(1, "not a SPIR-V binary: the file " + cause);
    }
    if (file.length < 4 * Header.WORDS) {
      throw new SyntaxException(1, "cut off in the header, after " + file.length + " of 20 bytes");
    }
    boolean isBigEndian = ByteBuffer.wrap(file).getInt() == Header.MAGIC;
    IntBuffer in = ByteBuffer.wrap(file).order(order(isBigEndian)).asIntBuffer();
    Header header = new Header(in.get(1), in.get(2), in.get(3), in.get(4), isBigEndian);
    int[] words = new int[in.limit() - Header.WORDS];
    in.get(Header.WORDS, words);
    SpirvModule module = Decoder.decode(header, words, new BitSet());
    refuseIfCutOff(module.instructions(), file.length);
    return module;
  }

  private static void refuseIfCutOff(List<Instruction> instructions, int bytes)
      throws SyntaxException {
    int count = instructions.size();
    Instruction last = count == 0 ? null : instructions.get(count - 1);
    if (last != null && last.is(Instruction.TAIL) && last.word(0) >>> 16 != 0) {
      int opcode = last.word(0) & 0xFFFF;
      String name = Grammar.OPCODES.form(opcode).map(GrammarEntry::name).orElse("opcode " + opcode);
      throw new SyntaxException(
          count,
          "cut off after %d bytes: the last instruction, %s, has %d of its %d words"
              .formatted(bytes, name, last.wordCount(), last.word(0) >>> 16));
    }
    if (bytes % 4 != 0) {
      throw new SyntaxException(
          count + 1, "cut off after " + bytes + " bytes, which is in the middle of a word");
    }
  }

  public static byte[] write(SpirvModule module) {
    Header header = module.header();
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(4 * module.wordCount()));
    out.order(order(header.isBigEndian())).putInt(Header.MAGIC);
    out.putInt(header.version() == Header.UNSTATED ? DEFAULT_VERSION : header.version());
    out.putInt(header.generator()).putInt(header.bound()).putInt(header.schema());
    for (Instruction instruction : module.instructions()) {
      if (!instruction.is(Instruction.TAIL)) {
        out.putInt(instruction.firstWord());
      }
      if (instruction.type() != 0) {
        out.putInt(instruction.type());
      }
      if (instruction.result() != 0) {
        out.putInt(instruction.result());
      }
      instruction.operands().forEach(operand -> out.putInt(operand.word()));
    }
    return out.array();
  }

  private static ByteOrder order(boolean isBigEndian) {
    return isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
  }
}
