package reduce.oracles.tools;

import java.nio.file.Path;
import java.util.Optional;

/**
 * One installed build of a tool.
 *
 * @param name the tool's name with no folder and no version
 * @param program the word that starts it
 * @param path where it is
 * @param version the line of its {@code --version} that has the number
 * @param tracker where its bugs are reported
 */
public record ToolInfo(
    String name, String program, Path path, Optional<String> version, Optional<String> tracker) {}
