package reduce.opencl;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/**
 * Preprocesses the whole source. If the compiler sees it otherwise and the failure is lost, only
 * inlines the headers, and leaves the rest to {@link ResolveConditionals} and {@link ExpandMacros}.
 */
record Preprocess(Includes includes) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    if (!source.isAsRead()) {
      return Stream.empty();
    }
    List<Token> tokens = source.tokens();
    Map<String, List<Token>> variants = new LinkedHashMap<>();
    variants.put("all", Preprocessor.flatten(tokens, includes));
    variants.put("headers", Preprocessor.inlineHeaders(tokens, includes));
    List<Token> before = tokens.subList(0, tokens.size() - 1);
    return variants.entrySet().stream()
        .filter(variant -> !variant.getValue().equals(before))
        .map(variant -> edit(variant.getKey(), new Splice(0, before.size(), variant.getValue())));
  }

  private static Edit<Rewrite> edit(String variant, Splice splice) {
    return new Edit<>("file", variant, 0.1, new Rewrite(List.of(splice), Rewrite.Repair.NONE));
  }
}
