package reduce.opencl.trace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Preprocessor;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Place;
import reduce.opencl.syntax.Token;

/**
 * Tells from which macro a token of clang's output came, which clang does not say. Our own
 * preprocessor knows, and is believed where it makes the very same line.
 */
final class MacroFinder {
  /** The arguments of a macro may run on for so many lines. */
  private static final int LONGEST_USE = 200;

  private final String source;
  private final Environment environment;
  private @Nullable List<Token> expanded;

  MacroFinder(String source, Environment environment) {
    this.source = source;
    this.environment = environment;
  }

  /** The place of one of the tokens that clang made of a line. */
  Place refine(Place line, List<Token> made, int index) {
    if (isAsWritten(line, made)) {
      return line;
    }
    List<Token> near = expanded().stream().filter(token -> isNear(token.place(), line)).toList();
    int start = Collections.indexOfSubList(spellings(near), spellings(made));
    boolean startsThere =
        start >= 0
            && near.subList(start, start + made.size()).stream()
                .anyMatch(token -> requireNonNull(token.place()).line() == line.line());
    if (!startsThere) {
      return line;
    }
    Place exact = requireNonNull(near.get(start + index).place());
    return new Place(line.file(), exact.line(), exact.offset(), exact.macro());
  }

  private boolean isAsWritten(Place line, List<Token> made) {
    Optional<String> file =
        line.file().isEmpty() ? Optional.of(source) : environment.textOf(line.file());
    String code = made.stream().map(Token::text).collect(joining());
    return file.stream()
        .flatMap(text -> text.lines().skip(Math.max(0, line.line() - 1)).limit(1))
        .anyMatch(written -> written.replaceAll("\\s", "").contains(code));
  }

  private List<Token> expanded() {
    if (expanded == null) {
      expanded = Preprocessor.flatten(Lexer.file(source), environment).whole();
    }
    return expanded;
  }

  /** Clang reads copies of the headers, so their directories differ. */
  private static boolean isNear(@Nullable Place place, Place line) {
    return place != null
        && place.line() >= line.line()
        && place.line() < line.line() + LONGEST_USE
        && lastName(place.file()).equals(lastName(line.file()));
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static List<String> spellings(List<Token> tokens) {
    return tokens.stream().map(Token::text).toList();
  }
}
