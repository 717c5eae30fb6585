package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.source.Patch;
import reduce.opencl.source.SourceFile;

/** Hands the layout to the formatter, from now on. A failure that needs the old layout keeps it. */
public final class Format implements Pass<SourceFile, Patch> {
  @Override
  public Stream<Edit<Patch>> edits(SourceFile source) {
    Patch format = new Patch(List.of(), Patch.Repair.FORMAT);
    return source.isFormatted() ? Stream.empty() : Stream.of(new Edit<>("file", "", 0.1, format));
  }
}
