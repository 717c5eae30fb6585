package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Moves the code of one of two functions that nobody calls to the start of the other. */
public final class MergeFunctions implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<FunctionDefinition> uncalled =
        source
            .functions()
            .filter(function -> function.standsAlone() && !function.isMethod())
            .sorted(Comparator.comparing(FunctionDefinition::isKernel))
            .toList();
    return uncalled.size() == 2
        ? Stream.of(merge(uncalled.get(0), uncalled.get(1)))
        : Stream.empty();
  }

  /** The parameters follow by themselves, as variables that have lost their declarations. */
  private static Edit<Rewrite> merge(FunctionDefinition guest, FunctionDefinition host) {
    List<Token> code = new ArrayList<>(guest.body().tokens());
    code.removeIf(token -> token.is("return"));
    return Rewrite.edit(
        guest.node(),
        "",
        0.6,
        Splice.delete(guest.node()),
        Splice.insert(host.body().from() + 1, code));
  }
}
