package reduce.opencl.passes;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Preprocessor;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/**
 * Preprocesses the whole source. If the compiler sees it otherwise and the failure is lost, only
 * inlines the headers, and leaves the rest to {@link ResolveConditionals} and {@link ExpandMacros}.
 */
public record Preprocess(Environment environment) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    if (!source.isAsRead()) {
      return Stream.empty();
    }
    List<Token> tokens = source.tokens();
    List<Token> before = tokens.subList(0, tokens.size() - 1);
    // While the command still has its -include, a copy of that header may clash with it.
    List<List<Token>> variants =
        Stream.of(
                Preprocessor.flatten(tokens, environment),
                Preprocessor.inlineHeaders(tokens, environment))
            .flatMap(output -> Stream.of(output.whole(), output.own()))
            .distinct()
            .filter(not(before::equals))
            .toList();
    return IntStream.range(0, variants.size())
        .mapToObj(i -> edit("try " + i, new Splice(0, before.size(), variants.get(i))));
  }

  private static Edit<Rewrite> edit(String variant, Splice splice) {
    return new Edit<>("file", variant, 0.1, new Rewrite(List.of(splice), Rewrite.Repair.NONE));
  }
}
