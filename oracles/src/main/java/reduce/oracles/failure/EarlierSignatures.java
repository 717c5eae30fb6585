package reduce.oracles.failure;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.engine.Signature;

/**
 * Knows what earlier releases made of a failure, since bundles and journals keep their signatures.
 *
 * <p>Each rule asks for a wording that the recognisers no longer give, so that two signatures of
 * this release are never taken for one another.
 */
final class EarlierSignatures {
  private static final Pattern EXIT_STATUS = Pattern.compile(" ?\\(exit status \\d+\\)$");
  private static final Pattern SUBJECT = Pattern.compile(" \\((?:calls|undefined|on) .*\\)$");
  private static final Pattern OPCODE = Pattern.compile(" \\(Op[\\w ]+\\)$");
  private static final Pattern MASKED_NAME = Pattern.compile("[%@]_");
  private static final Pattern EXPLAINED =
      Pattern.compile(
          "(Can't translate llvm instruction:|Unexpected llvm intrinsic:|Cannot fulfill SPIR-V version restriction:|Can't encode .*? N:) (\\([^ ].*?\\) (?!addrspace))?([^(]\\S* .*)");

  /** Messages were cut at 300 characters before they were masked. */
  private static final int CUT_AT_LEAST = 200;

  private EarlierSignatures() {}

  static boolean couldBe(Signature stored, Signature now) {
    if (!stored.kind().equals(now.kind())) {
      return hadAnotherKind(stored, now);
    }
    // These two hold their frames as they are, accessors and all.
    boolean keepsAccessors =
        now.kind().equals(FailureKinds.SIGNAL) || now.kind().equals(Signature.STACK_OVERFLOW);
    List<String> frames =
        stored.frames().stream()
            .filter(frame -> keepsAccessors || !FrameFilter.isAccessor(frame))
            .toList();
    return (stored.detail().equals(now.detail()) || hadAnotherDetail(stored, now))
        && new Signature(now.tool(), now.kind(), now.detail(), stored.location(), frames)
            .resembles(now);
  }

  private static boolean hadAnotherKind(Signature stored, Signature now) {
    String words = EXIT_STATUS.matcher(stored.detail()).replaceAll("");
    boolean wasError = stored.kind().equals(FailureKinds.ERROR);
    // An error of no known shape was its last line, which in these is the IR that they quote.
    boolean wasQuotedIr =
        wasError && stored.tool().equals(now.tool()) && MASKED_NAME.matcher(words).find();
    return switch (now.kind()) {
      case FailureKinds.BAD_MACHINE_CODE -> words.startsWith("Found N machine code errors");
      case FailureKinds.BROKEN_MODULE ->
          stored.tool().equals("llvm-spirv")
              && (wasQuotedIr || words.startsWith("Fails to verify module"));
      case "FunctionPointers" -> wasQuotedIr;
      case FailureKinds.REJECTION ->
          now.detail().equals(Masks.tidy(stored.kind() + ": " + words))
              || ((wasError || stored.kind().equals(FailureKinds.INVALID_SPIRV))
                  && words.contains(now.detail()))
              || (words.endsWith("input module cannot be verified")
                  && now.detail().startsWith("input module cannot be verified"));
      case FailureKinds.ERROR ->
          stored.kind().equals(FailureKinds.INVALID_SPIRV) && now.detail().contains(words);
      default ->
          wasError
              && !now.detail().isEmpty()
              && (words.equals(now.kind() + ": " + now.detail())
                  || (now.kind().equals(FailureKinds.INVALID_SPIRV)
                      && words.endsWith(":N: " + withoutOpcode(now.detail()))));
    };
  }

  private static boolean hadAnotherDetail(Signature stored, Signature now) {
    String before = stored.detail();
    String detail = now.detail();
    return switch (now.kind()) {
      case FailureKinds.ASSERTION, FailureKinds.SIGNAL -> false;
      case FailureKinds.UNREACHABLE ->
          before.equals(SUBJECT.matcher(detail).replaceAll(""))
              || Unreachables.withoutStrings(before).equals(detail)
              || wasGlued(stored, now);
      case FailureKinds.BROKEN_MODULE -> before.matches("(?:LLVM ERROR: Broken|PLEASE submit) .*");
      case FailureKinds.REJECTION -> detail.startsWith(before + ": ");
      default ->
          MessageNormaliser.of(before).equals(detail)
              || MessageNormaliser.of(before).equals(Masks.mask(detail))
              || (lackedExplanation(before, detail)
                  && stored.location().isEmpty() == now.location().isEmpty())
              || before.equals(withExtension(detail))
              || wasCut(before, detail);
    };
  }

  /** The start of the message was taken for the end of a name. */
  private static boolean wasGlued(Signature stored, Signature now) {
    return stored.location().equals(now.location())
        && MASKED_NAME.matcher(stored.detail()).find()
        && !MASKED_NAME.matcher(now.detail()).find();
  }

  /** Of the sentence below a translator's error, at most an intrinsic or extension was held. */
  private static boolean lackedExplanation(String before, String detail) {
    Matcher parts = EXPLAINED.matcher(detail);
    if (!parts.matches()) {
      return false;
    }
    String subject =
        parts.group(2) == null ? TranslatorErrors.named(parts.group(3)).orElse("") : parts.group(2);
    return before.equals(parts.group(1))
        || before.equals(Masks.tidy(parts.group(1) + " " + subject));
  }

  /** A quoted extension was masked, and at times named again at the end. */
  private static String withExtension(String detail) {
    return Masks.mask(detail) + TranslatorErrors.named(detail).map(name -> " " + name).orElse("");
  }

  private static boolean wasCut(String before, String detail) {
    String start = withoutOpcode(before);
    String words = withoutOpcode(detail);
    return start.length() >= CUT_AT_LEAST
        && words.length() > start.length()
        && words.startsWith(start)
        && detail.endsWith(before.substring(start.length()));
  }

  private static String withoutOpcode(String detail) {
    return OPCODE.matcher(detail).replaceAll("");
  }
}
