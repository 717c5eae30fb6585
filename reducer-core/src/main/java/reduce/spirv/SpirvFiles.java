package reduce.spirv;

import java.util.Optional;
import reduce.engine.SyntaxException;
import reduce.spirv.binary.Bytes;
import reduce.spirv.text.Assembler;
import reduce.spirv.text.HeaderComments;
import reduce.spirv.text.InstructionExcerpt;
import reduce.spirv.text.Printer;

/** SPIR-V between its two forms. Assembly holds one byte in each char, as ISO 8859-1 reads it. */
public final class SpirvFiles {
  private SpirvFiles() {}

  /** Whether a file starts with SPIR-V's magic number, in either byte order. */
  public static boolean isBinary(byte[] head) {
    return Bytes.hasMagic(head);
  }

  /**
   * The assembly that {@link #assemble} turns back into the same bytes.
   *
   * @throws SyntaxException if the file is foreign or cut off; its line counts instructions
   */
  public static String disassemble(byte[] binary) throws SyntaxException {
    return Printer.print(Bytes.read(binary));
  }

  /** The binary of any assembly. It has version 1.6 unless the text's header states another. */
  public static byte[] assemble(String text) throws SyntaxException {
    return Bytes.write(Assembler.parse(text));
  }

  /** The version that the text's header states, as in {@code 1.4}. */
  public static Optional<String> version(String text) {
    return new HeaderComments(text).header().versionName();
  }

  /** The number that Khronos has given the tool which the text's header names as its writer. */
  public static int generator(String text) {
    return new HeaderComments(text).header().generator() >>> 16;
  }

  /**
   * The instruction that spirv-val rejects, with the others that the rule is about. It is empty if
   * the instruction is not certain, or if it would only repeat the message.
   */
  public static String excerptAtFault(byte[] binary, String validatorOutput) {
    try {
      return InstructionExcerpt.of(Bytes.read(binary), validatorOutput);
    } catch (SyntaxException unreadable) {
      return "";
    }
  }
}
