package reduce.commands;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import reduce.commands.console.Terminal;
import reduce.oracles.UserError;
import reduce.workflow.files.FileErrors;
import reduce.workflow.stored.Json;

/** Runs a command, and turns whatever goes wrong into a short message and an exit status. */
final class ErrorHandler
    implements CommandLine.IExecutionStrategy, CommandLine.IParameterExceptionHandler {
  private volatile boolean interrupted;

  /** From now on, any exception is only the way in which the interrupt shows. */
  void expectInterrupt() {
    interrupted = true;
  }

  @Override
  public int execute(ParseResult parsed) {
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (CommandLine.ExecutionException e) {
      return explain(Objects.requireNonNullElse(e.getCause(), e), parsed.originalArgs());
    }
  }

  @Override
  public int handleParseException(ParameterException problem, String[] args) {
    String message = String.valueOf(problem.getMessage());
    if (problem instanceof UnmatchedArgumentException unmatched) {
      if (!unmatched.isUnknownOption()) {
        message =
            "unexpected argument: "
                + unmatched.getUnmatched().get(0)
                + "; a command goes after --, and many inputs go to reduce triage";
      } else if (!unmatched.getSuggestions().isEmpty()) {
        message += "; did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
      }
    }
    String help = problem.getCommandLine().getCommandSpec().qualifiedName() + " --help";
    return report(ExitStatus.USAGE, message + "\nSee " + help + ".", List.of(args));
  }

  int explain(Throwable thrown, List<String> args) {
    Throwable cause = thrown instanceof UncheckedIOException wrapper ? wrapper.getCause() : thrown;
    if (interrupted || cause instanceof InterruptedException) {
      return report(ExitStatus.INTERRUPTED, "interrupted", args);
    } else if (cause instanceof UserError refused) {
      return report(ExitStatus.of(refused), String.valueOf(refused.getMessage()), args);
    } else if (cause instanceof IOException error) {
      return report(ExitStatus.USAGE, FileErrors.describe(error), args);
    } else if (cause instanceof InvalidPathException path) {
      return report(
          ExitStatus.USAGE,
          path.getInput() + " cannot be named in this locale; try LC_ALL=C.UTF-8",
          args);
    } else if (cause instanceof OutOfMemoryError) {
      return report(
          ExitStatus.OWN_FAULT,
          "out of memory; give Java more, as with REDUCE_JAVA_OPTS=-Xmx8g; the same command goes on from here",
          args);
    }
    LoggerFactory.getLogger(ErrorHandler.class).debug("internal error", cause);
    return report(
        ExitStatus.OWN_FAULT,
        "internal error: " + cause + "\nPlease report it, with what --verbose prints.",
        args);
  }

  private static int report(int status, String message, List<String> args) {
    Terminal.ERR.println("reduce: " + message);
    if (args.contains("--json")) {
      Terminal.OUT.print(Json.of(new TreeMap<>(Map.of("error", message, "status", status))));
    }
    return status;
  }
}
