package reduce.opencl.passes;

import static java.util.stream.Collectors.joining;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.source.Patch;
import reduce.opencl.source.SourceFile;
import reduce.opencl.syntax.Kind;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;

/** Empties a string, or keeps only the conversions that {@code printf} reads in it. */
public final class ShortenStrings implements Pass<SourceFile, Patch> {
  private static final Pattern CONVERSION = Pattern.compile("%[-+ #\\d.vhl]*[a-zA-Z]");

  @Override
  public Stream<Edit<Patch>> edits(SourceFile source) {
    return source
        .nodes(Kind.LITERAL)
        .filter(literal -> literal.text().startsWith("\""))
        .flatMap(ShortenStrings::shorten);
  }

  private static Stream<Edit<Patch>> shorten(Node string) {
    String conversions =
        CONVERSION.matcher(string.spelling()).results().map(MatchResult::group).collect(joining());
    return Stream.of("", conversions)
        .distinct()
        .map(text -> Patch.edit(string, text, 0.3, Splice.replace(string, '"' + text + '"')));
  }
}
