package reduce.oracles.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A request to run a test case once.
 *
 * @param product a file that the command writes, and that the caller wants
 */
public record Call(
    TestCase testCase,
    Workspace workspace,
    Limits limits,
    Optional<String> product,
    Forking forking) {
  /** A call that is run for real. */
  public Call(TestCase testCase, Workspace workspace, Limits limits, Optional<String> product) {
    this(testCase, workspace, limits, product, Forking.NEVER);
  }

  /** The same call, as one of a series that may be forked. */
  public Call with(Forking series) {
    return new Call(testCase, workspace, limits, product, series);
  }

  /** A question to a program of the user's. If that is a script, it runs from a copy. */
  public static Call asking(Path program, String flag, Programs programs, Limits limits) {
    Workspace workspace =
        ScratchFiles.isScript(program)
            ? Workspace.in(program.resolveSibling(""), programs, false)
            : Workspace.EMPTY;
    return new Call(
        TestCase.of(List.of(program.toString(), flag)), workspace, limits, Optional.empty());
  }

  /** A command of our own, which names no file of the user's. */
  public static Call of(TestCase testCase, Limits limits) {
    return new Call(testCase, Workspace.EMPTY, limits, Optional.empty());
  }
}
