package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Complaint;

/** The errors of the SPIR-V translator: a class, a reason, and a detail on a later line. */
final class TranslatorErrors implements Recogniser {
  private static final Pattern MARK =
      Pattern.compile(
          "(?:^|: )((?:Invalid|Requires|Unimplemented|Unspecified|Unsupported|Repeated|Deprecated|TripleM)[A-Za-z]*[A-Z][a-z]\\w*): (.*)");
  private static final Pattern SOURCE = Pattern.compile("\\[Src: (\\S+:\\d+).*");
  private static final Pattern EXTENSION = Pattern.compile("SPV_\\w+");

  /** A type or value after the reason, as in {@code Array size must be at least 1: [0 x float]}. */
  private static final Pattern QUOTED_TYPE = Pattern.compile(":? [\\[<{%@].*");

  @Override
  public Optional<Complaint> recognise(String output) {
    return Output.first(
        ": ", MARK, output, (line, match) -> complaint(match.group(1), match.group(2), line));
  }

  private static Complaint complaint(String error, String message, Output.Line line) {
    String reason = QUOTED_TYPE.matcher(SOURCE.matcher(message).replaceAll("")).replaceAll("");
    String next = line.next().text();
    String rest = message + " " + (reason.strip().endsWith(":") ? next : "");
    Optional<String> subject =
        Masks.instruction(next)
            .map(opcode -> "(" + opcode + ")")
            .or(() -> Masks.intrinsic(rest))
            .or(() -> EXTENSION.matcher(rest).results().findFirst().map(MatchResult::group))
            .filter(found -> !reason.contains(found));
    String words = error.equals("InvalidBitWidth") ? Masks.tidy(reason) : Masks.mask(reason);
    String location =
        Stream.of(line, line.next(), line.next().next())
            .flatMap(each -> each.match(SOURCE).stream())
            .findFirst()
            .map(source -> source.group(1))
            .orElse("");
    return new Complaint(error, words + subject.map(found -> " " + found).orElse(""), location);
  }
}
