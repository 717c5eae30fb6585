package reduce.oracles.process;

/**
 * One file of a test case, as the tool reads it.
 *
 * @param name its path in the command
 */
@SuppressWarnings("ArrayRecordComponent") // Too large to copy, and never changed.
public record TestFile(String name, byte[] bytes) {}
