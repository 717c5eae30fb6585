package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * Makes a pointer that only {@code vloadn} and {@code vstoren} use point to vectors, and indexes
 * it.
 */
public final class IndexVectors implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.symbols().stream()
        .filter(symbol -> symbol.isVariable() && symbol.type().target().is(Type.Shape.SCALAR))
        .flatMap(pointer -> index(pointer).stream());
  }

  private static Optional<Edit<Rewrite>> index(Symbol pointer) {
    List<VectorAccess> accesses =
        pointer.uses().stream()
            .flatMap(
                use ->
                    VectorAccess.of(use.parent().parent())
                        .filter(access -> access.pointer().equals(use))
                        .stream())
            .toList();
    if (accesses.size() < pointer.uses().size()
        || accesses.stream().map(VectorAccess::lanes).distinct().count() != 1) {
      return Optional.empty();
    }
    List<Splice> splices = new ArrayList<>();
    String vector = pointer.type().target().name() + accesses.get(0).lanes();
    Declarations.baseType(Declarations.specifiers(Declarations.owner(pointer.name())))
        .ifPresent(scalar -> splices.add(Splice.replace(scalar, vector)));
    accesses.forEach(
        access -> splices.addAll(access.through(new CodeBuilder().add(access.pointer()))));
    return Optional.of(Rewrite.edit(pointer.name(), "", 0.4, splices));
  }
}
