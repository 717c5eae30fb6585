package reduce.oracles.device;

import java.util.Optional;

/** A program to build on a device, and to run if there is a dispatch. */
record Job(Device device, Program program, Optional<Dispatch> dispatch) {}
