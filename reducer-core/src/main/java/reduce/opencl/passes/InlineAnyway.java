package reduce.opencl.passes;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Editor;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;

/** A detour: inlines a function or a variable although the source grows by it. */
public final class InlineAnyway implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return Stream.concat(new InlineFunctions().edits(source), new InlineVariables().edits(source))
        .filter(
            edit ->
                Editor.apply(source, List.of(edit.change()))
                    .filter(inlined -> inlined.size().compareTo(source.size()) >= 0)
                    .isPresent())
        .map(edit -> new Edit<>(edit.node(), edit.variant(), 0.5, edit.change()));
  }
}
