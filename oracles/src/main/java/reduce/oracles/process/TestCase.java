package reduce.oracles.process;

import java.util.List;
import java.util.Optional;
import reduce.shell.Command;

/**
 * A command and the files that it reads. This is what a call runs and what a bundle publishes.
 *
 * @param input the file that {@code @@} stands for
 * @param others the user's other files that the command names, as they were at the start
 */
public record TestCase(Command command, TestFile input, List<TestFile> others) {
  public static TestCase of(Command command, String name, byte[] input) {
    return new TestCase(command, new TestFile(name, input), List.of());
  }

  public static TestCase of(List<String> words) {
    return of(Command.of(words), "nothing", new byte[0]);
  }

  public TestCase with(Command other) {
    return new TestCase(other, input, others);
  }

  public TestCase withInput(byte[] bytes) {
    return new TestCase(command, new TestFile(input.name(), bytes), others);
  }

  /** The file that a path in the command names, unless that is the input or no file. */
  public Optional<TestFile> file(String path) {
    return others.stream().filter(file -> file.name().equals(path)).findFirst();
  }
}
