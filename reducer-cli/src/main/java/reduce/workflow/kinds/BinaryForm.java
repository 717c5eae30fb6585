package reduce.workflow.kinds;

import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * A kind's second form, such as bitcode.
 *
 * @param noun what it is called
 * @param isStartOfOne knows its magic number
 * @param assembler gives the usual command that makes it of a text, without its files
 */
public record BinaryForm(
    String noun, String suffix, Predicate<byte[]> isStartOfOne, UnaryOperator<String> assembler) {}
