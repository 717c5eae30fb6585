package reduce.opencl.preprocess;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Token;

/**
 * Follows a source's directives as a compiler would, as far as the command tells what that compiler
 * defines. A header that cannot be found stays an {@code #include}.
 */
public final class Preprocessor {
  private static final int MAX_INCLUDE_DEPTH = 64;
  private static final int MAX_INCLUDES = 10_000;
  private static final Pattern LINE_MARKER = Pattern.compile("line|\\d*");

  /**
   * A preprocessed source.
   *
   * @param own the same without the headers that the command includes
   */
  public record Output(List<Token> whole, List<Token> own) {}

  /** What has become of a conditional that is still open. */
  private enum Branch {
    TAKEN,
    NONE_YET,
    PAST
  }

  private final Environment environment;
  private final boolean onlyInlines;
  private final Macros macros;
  private final Deque<Branch> branches = new ArrayDeque<>();
  private final Deque<Path> openFiles = new ArrayDeque<>();
  private final Set<Path> inlined = new HashSet<>();
  private final Set<Path> onlyOnce = new HashSet<>();
  private final List<Token> output = new ArrayList<>();
  private int includeCount;

  private Preprocessor(Environment environment, boolean onlyInlines) {
    this.environment = environment;
    this.onlyInlines = onlyInlines;
    this.macros = new Macros(environment);
  }

  /** Inlines headers, resolves conditionals and expands macros. */
  public static Output flatten(List<Token> tokens, Environment environment) {
    return new Preprocessor(environment, false).run(tokens);
  }

  /** Inlines headers, in every branch, and leaves the rest to the compiler. */
  public static Output inlineHeaders(List<Token> tokens, Environment environment) {
    return new Preprocessor(environment, true).run(tokens);
  }

  private Output run(List<Token> tokens) {
    environment.forced().forEach(this::inline);
    int forced = output.size();
    read(tokens, environment.home());
    return new Output(output, output.subList(forced, output.size()));
  }

  private void read(List<Token> tokens, Path directory) {
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.isDirective() || token.sort() == Token.Sort.END) {
        emitCode(tokens.subList(start, i));
        start = i + 1;
      }
      if (token.isDirective()) {
        obey(token, directory);
      }
    }
  }

  private boolean isActive() {
    return branches.isEmpty() || branches.element() == Branch.TAKEN;
  }

  private void emitCode(List<Token> code) {
    if (onlyInlines) {
      output.addAll(code);
    } else if (isActive()) {
      output.addAll(macros.expand(code));
    }
  }

  private void obey(Token line, Path directory) {
    Directive directive = Directive.of(line);
    boolean isSpent = !isActive() || LINE_MARKER.matcher(directive.name()).matches();
    if (directive.isConditional()) {
      branch(directive);
      isSpent = true;
    } else if (directive.name().equals("include") && (onlyInlines || isActive())) {
      Optional<Path> header = environment.find(headerName(directive), directory);
      if (header.isPresent() && !isOfLibrary(directive)) {
        inline(header.get());
        return;
      }
    } else if (directive.name().equals("pragma") && directive.subject().equals("once")) {
      openFiles.stream().limit(1).forEach(onlyOnce::add);
      return;
    } else if (isActive()) {
      isSpent |= macros.obey(directive);
    }
    if (onlyInlines) {
      output.add(line);
    } else if (!isSpent) {
      output.add(directive.subject().matches("unroll|clang") ? expanded(line, directive) : line);
    }
  }

  /** Outside OpenCL, a header in angle brackets tends to be far larger than the source. */
  private boolean isOfLibrary(Directive include) {
    return environment.dialect() != Dialect.OPENCL && include.subject().equals("<");
  }

  private void branch(Directive directive) {
    if (directive.opensConditional()) {
      branches.push(isActive() ? Branch.NONE_YET : Branch.PAST);
    }
    Branch last = branches.poll();
    if (last == Branch.NONE_YET && !directive.closesConditional()) {
      branches.push(ConditionEvaluator.holds(directive, macros) ? Branch.TAKEN : Branch.NONE_YET);
    } else if (last != null && !directive.closesConditional()) {
      branches.push(Branch.PAST);
    }
  }

  private String headerName(Directive include) {
    boolean isComputed = !include.operands().isEmpty() && include.operands().get(0).isWord();
    List<Token> operands = isComputed ? macros.expand(include.operands()) : include.operands();
    String name = operands.stream().map(Token::text).collect(joining());
    return name.length() < 2 ? "" : name.substring(1, name.length() - 1);
  }

  private Token expanded(Token line, Directive pragma) {
    Stream<String> words = macros.expand(pragma.operands()).stream().map(Token::text);
    return line.withText(words.collect(joining(" ", "#" + pragma.name() + " ", "")));
  }

  private void inline(Path header) {
    try {
      Path file = header.toRealPath();
      if (onlyOnce.contains(file)
          || (!isActive() && inlined.contains(file))
          || openFiles.size() > MAX_INCLUDE_DEPTH
          || includeCount++ > MAX_INCLUDES) {
        return;
      }
      inlined.add(file);
      openFiles.push(file);
      read(
          Lexer.header(environment.spelling(header), environment.read(file)),
          header.resolveSibling(""));
      openFiles.pop();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
