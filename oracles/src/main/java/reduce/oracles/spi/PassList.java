package reduce.oracles.spi;

import java.util.List;

/** The passes of one run of a tool that can be told to run any list of them. */
public interface PassList {
  /** One pass, and the module before and after it as text. */
  record Step(String pass, String before, String after) {}

  /** The arguments with which the tool prints each pass and its module on standard error. */
  List<String> logging();

  /** Reads what it then prints. */
  List<Step> stepsIn(String log);

  /** The arguments with which it runs only some of those passes. */
  List<String> running(List<Step> steps);
}
