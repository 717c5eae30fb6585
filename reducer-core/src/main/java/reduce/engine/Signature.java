package reduce.engine;

/**
 * What identifies a failure while its input shrinks.
 *
 * @param tool the stage of the command that failed
 * @param kind the shape of the failure, such as {@code assertion}
 * @param detail the part of the output that holds still
 */
public record Signature(String tool, String kind, String detail) {}
