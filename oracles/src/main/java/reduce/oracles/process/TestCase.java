package reduce.oracles.process;

import java.util.List;
import java.util.function.UnaryOperator;
import reduce.shell.Command;

/**
 * A command and the files that it reads. This is what a call runs and what a bundle publishes.
 *
 * @param input the file that {@code @@} stands for
 * @param others the other files that the command reads
 * @param withheld paths under which a call finds none of the user's own files
 * @param hasItsHeaders whether they are among the others, so that none is sought elsewhere
 * @param renaming adapts a command, as the user wrote it, to files whose names have been replaced
 */
public record TestCase(
    Command command,
    TestFile input,
    List<TestFile> others,
    List<String> withheld,
    boolean hasItsHeaders,
    UnaryOperator<Command> renaming) {
  public TestCase(Command command, TestFile input, List<TestFile> others) {
    this(command, input, others, List.of(), false, UnaryOperator.identity());
  }

  public static TestCase of(Command command, String name, byte[] input) {
    return new TestCase(command, new TestFile(name, input), List.of());
  }

  public static TestCase of(List<String> words) {
    return of(Command.of(words), "nothing", new byte[0]);
  }

  public TestCase with(Command other) {
    return new TestCase(other, input, others, withheld, hasItsHeaders, renaming);
  }

  public TestCase withInput(byte[] bytes) {
    return new TestCase(
        command, new TestFile(input.name(), bytes), others, withheld, hasItsHeaders, renaming);
  }

  /** The same test case, with the command that is really run. */
  public TestCase renamed() {
    return new TestCase(
        renaming.apply(command), input, others, withheld, hasItsHeaders, UnaryOperator.identity());
  }
}
