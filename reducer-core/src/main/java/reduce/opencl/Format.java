package reduce.opencl;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Hands the layout to the formatter, from now on. A failure that needs the old layout keeps it. */
final class Format implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Rewrite format = new Rewrite(List.of(), Rewrite.Repair.FORMAT);
    return source.isFormatted() ? Stream.empty() : Stream.of(new Edit<>("file", "", 0.1, format));
  }
}
