package reduce.words;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.spirv.grammar.Grammar;

/** Tells the words that say nothing of the user's code. */
public final class Vocabulary {
  /** The names that the passes and {@link Replacements} give, and any as short. */
  private static final Pattern PLAIN =
      Pattern.compile("(?:(?:ext|(?:aa+)?[A-Za-z]{0,2})\\d{0,4}(?:_|$))++");

  /** A type such as {@code v4f32} has this many short parts, and a random key has more. */
  private static final int MOST_SHORT_PARTS = 3;

  private static final Set<String> LISTED = partsIn(ownList());

  /** Most results need no look at the grammar, which takes a while to read. */
  private static final class OfSpirv {
    static final Set<String> PARTS = partsIn(withTypeNames(Grammar.table()));

    /** A result names a type after its opcode, as in {@code %sampledimage}. */
    private static String withTypeNames(String grammar) {
      return Pattern.compile("OpType(\\w+)")
          .matcher(grammar)
          .results()
          .map(type -> " " + type.group(1).toLowerCase(Locale.ROOT))
          .collect(joining("", grammar, ""));
    }
  }

  private Vocabulary() {}

  /** Reads the lists now, and not when they are first needed. */
  public static void prepare() {
    requireNonNull(OfSpirv.PARTS);
  }

  public static boolean isPlain(String run) {
    return PLAIN.matcher(run).matches();
  }

  /** Whether a run is made of the words of OpenCL, SPIR-V and LLVM, as a builtin's name is. */
  public static boolean isStandard(String run) {
    return isPlain(run) || Stream.of(run.split("_")).allMatch(Vocabulary::hasStandardParts);
  }

  private static boolean hasStandardParts(String segment) {
    return partsOf(segment).filter(part -> part.matches("[a-z]{1,2}")).count() <= MOST_SHORT_PARTS
        && partsOf(segment)
            .allMatch(
                part -> isPlain(part) || LISTED.contains(part) || OfSpirv.PARTS.contains(part));
  }

  private static Set<String> partsIn(String table) {
    return table
        .lines()
        .filter(line -> !line.startsWith("#"))
        .flatMap(Vocabulary::partsOf)
        .filter(part -> Character.isLetter(part.charAt(0)))
        .collect(toSet());
  }

  private static Stream<String> partsOf(String text) {
    return Grain.PART.matcher(text).results().map(part -> part.group().toLowerCase(Locale.ROOT));
  }

  private static String ownList() {
    try (InputStream in = requireNonNull(Vocabulary.class.getResourceAsStream("vocabulary.txt"))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
