package reduce.oracles.spi;

/**
 * What is known of a SPIR-V module before any tool has run.
 *
 * @param version as in {@code 1.4}
 * @param isKernel whether it is for OpenCL, and so no shader
 */
public record SpirvSample(String version, boolean isKernel) {}
