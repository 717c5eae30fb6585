package reduce.oracles.spi;

import java.util.List;
import java.util.Optional;

/** A tool's failure on a reduced input, which the tool's plug-in may run again to look into it. */
public interface FailedStage {
  /** The program, as the command has it. */
  String program();

  /** Its arguments, without {@code -o} and the file after that. */
  List<String> arguments();

  /** Whether the tool succeeds, and it is the validator that refuses its output. */
  boolean writesInvalidSpirv();

  /** What the program prints on standard error with other arguments, however it ends. */
  String log(List<String> arguments) throws InterruptedException;

  /** What the program writes to the file after {@code -o} with other arguments, if it succeeds. */
  Optional<byte[]> produce(List<String> arguments) throws InterruptedException;

  /** What came of a command. */
  record Answer(boolean succeeded, String output) {}

  /** Runs another command on a text of IR, for which it has {@code @@}. */
  Answer outputOf(List<String> words, String text) throws InterruptedException;

  /** Another program of the same build: beside this one, or on {@code PATH} with its version. */
  Optional<String> sibling(String name);

  /** Tells the user why no pass is singled out, and gives that answer. */
  Optional<Isolation> giveUp(String reason);
}
