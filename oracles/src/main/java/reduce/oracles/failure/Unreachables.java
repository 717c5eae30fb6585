package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import reduce.oracles.spi.Complaint;

/** {@code llvm_unreachable}, with its message on the line before and perhaps IR before that. */
final class Unreachables implements Recogniser {
  private static final Pattern MARK = Pattern.compile("UNREACHABLE executed(?: at (.+:\\d+))?!");

  /** The sentence at the end of a line, where an instruction was printed with no line break. */
  private static final Pattern GLUED_MESSAGE = Pattern.compile("[A-Z][a-z]+[^%@]*$");

  @Override
  public Optional<Complaint> recognise(String output) {
    return Output.first(
        "UNREACHABLE executed",
        MARK,
        output,
        (line, match) ->
            // A build that leaves out the location leaves out the message too.
            match.group(1) == null
                ? new Complaint(Kinds.UNREACHABLE, "")
                : new Complaint(Kinds.UNREACHABLE, message(line.previous()), match.group(1)));
  }

  private static String message(Output.Line line) {
    Optional<String> glued = Masks.instruction(line.text());
    String words =
        glued.isEmpty()
            ? line.text()
            : line.match(GLUED_MESSAGE).map(MatchResult::group).orElse("");
    Optional<String> quoted = glued.or(() -> Masks.instruction(line.previous().text()));
    return Masks.tidy(Masks.mask(words) + quoted.map(opcode -> " (" + opcode + ")").orElse(""));
  }
}
