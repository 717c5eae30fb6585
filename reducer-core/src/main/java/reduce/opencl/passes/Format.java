package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;

/** Hands the layout to the formatter, from now on. A failure that needs the old layout keeps it. */
public final class Format implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    Rewrite format = new Rewrite(List.of(), Rewrite.Repair.FORMAT);
    return source.isFormatted() ? Stream.empty() : Stream.of(new Edit<>("file", "", 0.1, format));
  }
}
