package reduce.oracles.failure;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Complaint;

/** The errors of the SPIR-V translator: a class, a reason, and a detail on the lines below. */
final class TranslatorErrors implements BuiltInRecogniser {
  private static final Pattern MARK =
      Pattern.compile(
          "(?:^|: )((?:Invalid|Requires|Unimplemented|Unspecified|Unsupported|Repeated|Deprecated|TripleM)[A-Za-z]*[A-Z][a-z]\\w*|FunctionPointers|Requires1_1): (.*)");
  private static final Pattern SOURCE = Pattern.compile("\\[Src: (\\S+:\\d+).*");
  private static final Pattern EXTENSION = Pattern.compile("SPV_\\w+");

  /** A type or value after the reason, as in {@code Array size must be at least 1: [0 x float]}. */
  private static final Pattern QUOTED_TYPE = Pattern.compile(":? [\\[<{%@].*");

  /** Numbers and quoted words that say what the translator lacks. */
  private static final Pattern LACKED =
      Pattern.compile("(?<=bit width in input: |opcode )\\d+|'SPV_\\w+'");

  private static final Pattern SENTENCE =
      Pattern.compile(
          "^\\s*(?!declare |define |PLEASE |\\S+: line )[A-Za-z_][^\\s%@]* [^%@]+ [^%@]+$");
  private static final Pattern ONE_WORD = Pattern.compile("^\\s*\\w+\\s*$");

  /** The classes and reasons that the reader has for a file that is not SPIR-V. */
  private static final Pattern MALFORMED =
      Pattern.compile(
          "^(?:InvalidMagicNumber|InvalidMemoryModel|InvalidFunctionControlMask|\\w+edMemoryModel):"
              + "|^InvalidWordCount:(?! *Can't encode)|^InvalidAddressingModel: .*Actual is"
              + "|invalid magic number|header parsing error|input file is empty|instruction schema"
              + "|has a truncated instruction|module references an |in function definition"
              + "|failed to decode instruction|Invalid basic block in input");

  @Override
  public Optional<Finding> find(String output) {
    return Output.first(
        ": ",
        MARK,
        output,
        (line, match) ->
            line.says(
                complaint(match.group(1), match.group(2), line), words(match.group(2), line)));
  }

  /** A message that ends in a colon goes on below, where a sentence says more than quoted IR. */
  private static String words(String message, Output.Line line) {
    String first = withoutSource(message);
    if (!first.endsWith(":")) {
      return first;
    }
    Output.Line next = line.next();
    boolean isExplained = quotedInstruction(next).isPresent() && explanation(next).isPresent();
    return first + " " + withoutSource((isExplained ? next.next() : next).text());
  }

  private static String withoutSource(String text) {
    return SOURCE.matcher(text).replaceAll("").strip();
  }

  private static Complaint complaint(String error, String message, Output.Line line) {
    String reason = reason(message);
    boolean goesOn = reason.strip().endsWith(":");
    // An extension's name is the whole reason; the notes below it change between releases.
    Optional<String> explanation =
        goesOn && !error.endsWith("Extension") ? explanation(line.next()) : Optional.empty();
    Optional<String> subject =
        explanation.or(
            () -> subject(message, goesOn, line.next()).filter(s -> !reason.contains(s)));
    String detail = Masks.mask(reason, LACKED) + subject.map(found -> " " + found).orElse("");
    String whole = Masks.tidy(error + ": " + detail);
    return MALFORMED.matcher(whole).find()
        ? new Complaint(FailureKinds.REJECTION, whole)
        : new Complaint(error, detail, location(line));
  }

  private static String reason(String text) {
    return QUOTED_TYPE.matcher(SOURCE.matcher(text).replaceAll("")).replaceAll("");
  }

  /** The sentence below a general reason. The instruction, or its name, may come before it. */
  private static Optional<String> explanation(Output.Line first) {
    Optional<String> instruction = quotedInstruction(first);
    if (instruction.isEmpty() && !first.has(ONE_WORD)) {
      return sentence(first);
    }
    return first.has(SOURCE)
        ? Optional.empty()
        : sentence(first.next()).map(words -> instruction.map(i -> i + " " + words).orElse(words));
  }

  private static Optional<String> sentence(Output.Line line) {
    return Optional.of(SOURCE.matcher(line.text()).replaceAll(""))
        .filter(SENTENCE.asPredicate())
        .map(text -> Masks.mask(reason(text), LACKED));
  }

  private static Optional<String> subject(String message, boolean goesOn, Output.Line next) {
    return quotedInstruction(next).or(() -> named(message + " " + (goesOn ? next.text() : "")));
  }

  /** The intrinsic, or else the extension, that a text names. */
  private static Optional<String> named(String text) {
    return Masks.intrinsic(text)
        .or(() -> EXTENSION.matcher(text).results().findFirst().map(MatchResult::group));
  }

  private static Optional<String> quotedInstruction(Output.Line line) {
    return Masks.instruction(line.text()).map(opcode -> "(" + opcode + ")");
  }

  private static String location(Output.Line line) {
    return Stream.of(line, line.next(), line.next().next())
        .flatMap(each -> each.match(SOURCE).stream())
        .findFirst()
        .map(source -> source.group(1))
        .orElse("");
  }
}
