package reduce.spirv.grammar;

import java.util.List;

/**
 * What the grammar says of an opcode, an extended instruction or an enumerant.
 *
 * @param family the class of an opcode, such as {@code Arithmetic}
 * @param version the header word of the first version that has it without an extension
 * @param capabilities those that enable it, any one of them; of a capability, those that it implies
 * @param slots the operands that follow it, as {@link ExpectedOperands} reads them
 */
public record GrammarEntry(
    int number,
    String name,
    String family,
    int version,
    List<String> capabilities,
    List<String> extensions,
    List<String> slots) {

  /** Whether an assembler would take a further word for one of its operands. */
  public boolean isOpenEnded() {
    return slots.stream().anyMatch(ExpectedOperands::isOptional);
  }
}
