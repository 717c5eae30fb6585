package reduce.oracles.failure;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** {@code report_fatal_error}: instruction selection, the verifier after a pass, and the rest. */
final class FatalErrors implements Recogniser {
  private static final Pattern MARK = Pattern.compile("(?:LLVM ERROR|error in backend): (.*)");

  /** A back end's refusal, after the name and type of the function. */
  private static final Pattern UNSUPPORTED =
      Pattern.compile("error: .*?in function \\S+ .*?\\): (.*)");

  private static final Pattern SELECTION =
      Pattern.compile(
          "(?i)(cannot select|unable to [a-z ]+ instruction):(?:.*? = )?(?: ?(?:intrinsic|exact|n[a-z]{2,3}|arcp|afn|contract|reassoc|disjoint) )* ?%?([\\w:.]+)");
  private static final Pattern IN_FUNCTION = Pattern.compile("(?i)\\(?in function:? \\S+");
  private static final Pattern QUOTED_IR =
      Pattern.compile("\\s+(?:%\\S+ = |(?:store|call|br|ret) [\\w<]+ ).*");
  private static final Pattern VERIFIER_LINE =
      Pattern.compile("^[A-Z][A-Za-z]* (?!.*(?:warning|note): )");

  @Override
  public Optional<Complaint> recognise(String output) {
    String words = output.contains("LLVM ERROR") ? "LLVM ERROR" : "error in backend";
    return Output.first(words, MARK, output, (line, match) -> complaint(match.group(1), line))
        .or(
            () ->
                Output.first(
                    "in function ",
                    UNSUPPORTED,
                    output,
                    (line, match) -> unsupported(match.group(1))));
  }

  /** A quoted name here is that of a library call, which the input's function is not. */
  private static Complaint unsupported(String message) {
    return new Complaint("unsupported", Masks.mask(message.replace("'", "")));
  }

  private static Complaint complaint(String message, Output.Line line) {
    if (message.startsWith("out of memory")) {
      return new Complaint(Kinds.OUT_OF_MEMORY, "");
    }
    if (message.startsWith("Broken module found") || message.startsWith("Broken function found")) {
      return new Complaint("broken module", firstComplaint(line.all()));
    }
    Matcher selection = SELECTION.matcher(message);
    if (selection.find()) {
      String operation = Masks.intrinsic(message).orElse(selection.group(2));
      return new Complaint(Kinds.FATAL_ERROR, selection.group(1) + ": " + operation);
    }
    return new Complaint(Kinds.FATAL_ERROR, withoutIr(IN_FUNCTION.matcher(message).replaceAll("")));
  }

  private static String firstComplaint(List<String> lines) {
    return lines.stream()
        .filter(VERIFIER_LINE.asPredicate())
        .findFirst()
        .map(FatalErrors::withoutIr)
        .orElse("");
  }

  private static String withoutIr(String message) {
    Matcher quoted = QUOTED_IR.matcher(message);
    if (!quoted.find()) {
      return Masks.mask(message);
    }
    String words = Masks.mask(message.substring(0, quoted.start()));
    return words + Masks.instruction(quoted.group()).map(opcode -> " (" + opcode + ")").orElse("");
  }
}
