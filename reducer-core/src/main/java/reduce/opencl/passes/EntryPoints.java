package reduce.opencl.passes;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.engine.EntryPoint;
import reduce.opencl.edit.Conditionals;
import reduce.opencl.edit.DeadDeclarationSweep;
import reduce.opencl.edit.Editor;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Token;

/** The kernels of a source, and the other functions that are compiled with no caller. */
public record EntryPoints(Source source) {
  /** There are none if it takes a preprocessor to tell which of them are compiled. */
  public List<EntryPoint> all() {
    boolean hasConditionals = Conditionals.in(source).stream().anyMatch(this::choosesDeclarations);
    return roots()
        .filter(any -> !hasConditionals)
        .map(function -> new EntryPoint(function.name().text(), function.isKernel()))
        .distinct()
        .toList();
  }

  /** The source without the declarations that the named functions do not need. */
  public Optional<Source> keeping(Set<String> names) {
    List<FunctionDefinition> kept =
        roots().filter(function -> names.contains(function.name().text())).toList();
    return Editor.apply(
        source, List.of(new Rewrite(KeepReachable.deletions(source, kept), Rewrite.Repair.NONE)));
  }

  private Stream<FunctionDefinition> roots() {
    return source
        .functions()
        .filter(
            function ->
                function.isKernel()
                    || (Declarations.isOutermost(function.node())
                        && !function.symbol().isUsed()
                        && DeadDeclarationSweep.expose(function.node()).isEmpty()));
  }

  private boolean choosesDeclarations(List<Integer> conditional) {
    List<Token> inside =
        source.tokens().subList(conditional.get(0), conditional.get(conditional.size() - 1));
    return !inside.stream().allMatch(Token::isDirective)
        && conditional.stream()
            .map(source.tree()::innermostAt)
            .anyMatch(directive -> FunctionDefinition.around(directive).isEmpty());
  }
}
