package reduce.oracles.failure;

import reduce.oracles.spi.Complaint;

/**
 * A complaint, and where the output makes it.
 *
 * @param line the index of the line that carries it
 */
record Finding(Complaint complaint, int line) {}
