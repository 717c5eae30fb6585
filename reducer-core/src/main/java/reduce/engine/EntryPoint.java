package reduce.engine;

/**
 * A function that is compiled although nothing calls it.
 *
 * @param isKernel whether it is a kernel or a shader, and not an ordinary function
 */
public record EntryPoint(String name, boolean isKernel) {}
