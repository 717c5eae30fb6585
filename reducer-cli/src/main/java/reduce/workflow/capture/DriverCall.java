package reduce.workflow.capture;

import java.nio.file.Path;
import java.util.Map;
import reduce.shell.Command;

/**
 * A build or a launch of an OpenCL program, as a test case.
 *
 * @param name what the index calls it
 * @param input a path for the source in the program's working directory
 * @param copies the source, its launch and its headers, by their paths
 */
record DriverCall(String name, Path input, Command command, Map<Path, Path> copies) {}
