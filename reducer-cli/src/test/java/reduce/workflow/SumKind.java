package reduce.workflow;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.shell.Command;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.KindNames;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;

/** A language of one line, {@code sum 3 4 5}, whose terms can be dropped. */
record SumKind() implements InputKind, Language<List<String>, String> {
  private record DropTerms() implements Pass<List<String>, String> {
    @Override
    public Stream<Edit<String>> edits(List<String> terms) {
      return terms.stream().map(term -> new Edit<>(term, "", 1.0 / terms.size(), term));
    }
  }

  @Override
  public KindNames names() {
    return new KindNames("sum", "a sum", List.of(".sum"), "#");
  }

  @Override
  public List<Excerpt> codeAmid(String text, String label) {
    return text.startsWith("sum ") ? List.of(new Excerpt(this, 1, text, ".sum")) : List.of();
  }

  @Override
  public String markdownLabel(String suffix) {
    return "arithmetic";
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) {
    return original ->
        List.of(
            () ->
                Optional.of(
                    Representation.plain(
                        "terms", Document.tolerant(this, setup.input().text()), "")));
  }

  @Override
  public List<String> parse(String text) {
    return Stream.of(text.strip().split(" ")).skip(1).toList();
  }

  @Override
  public String print(List<String> terms) {
    return "sum " + String.join(" ", terms) + "\n";
  }

  @Override
  public Size size(List<String> terms) {
    return new Size(terms.size(), 0, print(terms).length());
  }

  @Override
  public List<Phase<List<String>, String>> plan() {
    return List.of(new Phase<>(Phase.Goal.MINIMISE, List.of(List.of(new DropTerms()))));
  }

  @Override
  public Optional<List<String>> apply(List<String> terms, List<String> dropped) {
    return Optional.of(terms.stream().filter(not(dropped::contains)).toList());
  }
}
