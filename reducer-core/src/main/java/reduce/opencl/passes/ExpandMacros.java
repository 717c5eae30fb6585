package reduce.opencl.passes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Macros;
import reduce.opencl.syntax.Brackets;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Expands every use of one macro. */
public record ExpandMacros(Environment environment) implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    List<Token> tokens = source.tokens();
    Brackets brackets = new Brackets(tokens);
    Macros macros = new Macros(environment);
    Map<String, List<Splice>> expansions = new LinkedHashMap<>();
    int position = 0;
    while (position < tokens.size()) {
      Token token = tokens.get(position);
      int end = position + 1;
      if (token.isDirective()) {
        macros.obey(Directive.of(token));
      } else if (macros.isDefined(token.text())) {
        end = tokens.get(end).is("(") ? brackets.after(end) : end;
        List<Token> use = tokens.subList(position, end);
        List<Token> expansion = macros.expand(use);
        if (!expansion.equals(use)) {
          expansions
              .computeIfAbsent(token.text(), first -> new ArrayList<>())
              .add(new Splice(position, end, expansion));
        }
      }
      position = end;
    }
    double risk = 1.0 / (expansions.size() + 1);
    return expansions.entrySet().stream()
        .map(
            uses ->
                new Edit<>(
                    uses.getKey(), "", risk, new Rewrite(uses.getValue(), Rewrite.Repair.NONE)));
  }
}
