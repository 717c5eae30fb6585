package reduce.opencl.passes;

import static java.util.stream.Collectors.joining;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;

/** Empties a string, or keeps only the conversions that {@code printf} reads in it. */
public final class ShortenStrings implements Pass<Source, Rewrite> {
  private static final Pattern CONVERSION = Pattern.compile("%[-+ #\\d.vhl]*[a-zA-Z]");

  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source
        .nodes(NodeKind.LITERAL)
        .filter(literal -> literal.text().startsWith("\""))
        .flatMap(ShortenStrings::shorten);
  }

  private static Stream<Edit<Rewrite>> shorten(Node string) {
    String conversions =
        CONVERSION.matcher(string.spelling()).results().map(MatchResult::group).collect(joining());
    return Stream.of("", conversions)
        .distinct()
        .map(text -> Rewrite.edit(string, text, 0.3, Splice.replace(string, '"' + text + '"')));
  }
}
