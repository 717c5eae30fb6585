package reduce.workflow.explain;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.workflow.kinds.Document;

/** Picks the variations that one short line describes in full. */
final class QuotableVariants {
  private static final int LONGEST_QUOTE = 60;

  private QuotableVariants() {}

  static Stream<Document.Variant> of(Document<?> result) {
    return result
        .variants()
        .filter(variant -> isShort(variant.from()) && isShort(variant.to()))
        .filter(QuotableVariants::changesEveryOccurrence)
        .filter(variant -> variant.to().isEmpty() || hasTheLinesOf(result, variant));
  }

  private static boolean isShort(String code) {
    return code.length() <= LONGEST_QUOTE && !code.contains("\n");
  }

  /** Otherwise a reader could not tell which occurrence is meant. */
  private static boolean changesEveryOccurrence(Document.Variant variant) {
    String from = variant.from();
    String before = from.matches("\\w.*") ? "(?<![\\w.%@])" : "";
    String after = from.matches(".*\\w") ? "(?![\\w.])" : "";
    return from.isEmpty()
        || !Pattern.compile(before + Pattern.quote(from) + after).matcher(variant.text()).find();
  }

  /** The repair after a substitution may delete the trigger, as when a cast is no longer needed. */
  private static boolean hasTheLinesOf(Document<?> result, Document.Variant variant) {
    return variant.text().lines().count() == result.text().lines().count();
  }
}
