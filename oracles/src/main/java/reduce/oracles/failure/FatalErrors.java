package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** {@code report_fatal_error}: instruction selection, and the rest. */
final class FatalErrors implements BuiltInRecogniser {
  private static final Pattern MARK = Pattern.compile("(?:LLVM ERROR|error in backend): (.*)");

  /** A back end's refusal, after the name and type of the function. */
  private static final Pattern UNSUPPORTED =
      Pattern.compile("error: .*?in function \\S+ .*?\\): (.*)");

  private static final Pattern SELECTION =
      Pattern.compile(
          "(?i)(cannot select|unable to [a-z ]+ instruction):(?:.*? = )?(?: ?(?:intrinsic|exact|n[a-z]{2,3}|arcp|afn|contract|reassoc|disjoint) )* ?%?([\\w:.]+)");
  private static final Pattern IN_FUNCTION = Pattern.compile("(?i)\\(?in function:? \\S+");

  @Override
  public Optional<Finding> find(String output) {
    String words = output.contains("LLVM ERROR") ? "LLVM ERROR" : "error in backend";
    return Output.first(words, MARK, output, FatalErrors::fatal)
        .or(() -> Output.first("in function ", UNSUPPORTED, output, FatalErrors::unsupported));
  }

  /** The registers of an instruction that cannot be selected say less than its opcode. */
  private static Finding fatal(Output.Line line, MatchResult match) {
    String message = match.group(1);
    Complaint complaint = complaint(message);
    return line.says(
        complaint,
        SELECTION.matcher(message).find()
            ? complaint.detail()
            : IN_FUNCTION.matcher(message).replaceAll(""));
  }

  /** A quoted name here is that of a library call, which the input's function is not. */
  private static Finding unsupported(Output.Line line, MatchResult match) {
    String words = Masks.mask(match.group(1).replace("'", ""));
    return line.says(new Complaint("unsupported", MessageNormaliser.of(words)), match.group(1));
  }

  private static Complaint complaint(String message) {
    if (message.startsWith("out of memory")) {
      return new Complaint(FailureKinds.OUT_OF_MEMORY, "");
    }
    Matcher selection = SELECTION.matcher(message);
    if (selection.find()) {
      String operation = Masks.intrinsic(message).orElse(selection.group(2));
      return new Complaint(FailureKinds.FATAL_ERROR, selection.group(1) + ": " + operation);
    }
    String words = Masks.withoutIr(IN_FUNCTION.matcher(message).replaceAll(""));
    return new Complaint(FailureKinds.FATAL_ERROR, MessageNormaliser.of(words));
  }
}
