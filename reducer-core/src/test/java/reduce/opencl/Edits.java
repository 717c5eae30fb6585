package reduce.opencl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Pass;
import reduce.opencl.edit.Editor;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Lexer;

/** What each edit of a pass makes of a source. Sources are compared by their tokens. */
record Edits(String standard, String before, List<String> results) {
  static Edits of(Pass<Source, Rewrite> pass, String before) {
    Source source = Source.of(before);
    List<String> results =
        pass.edits(source)
            .flatMap(edit -> Editor.apply(source, List.of(edit.change())).stream())
            .map(Source::toString)
            .toList();
    return new Edits("CL2.0", before, results);
  }

  static Edits ofCpp(Pass<Source, Rewrite> pass, String before) {
    return new Edits("clc++", before, of(pass, before).results());
  }

  /** A source's tokens, with the numbers taken off the names that edits make up. */
  static String tokens(String source) {
    return Lexer.file(source).stream()
        .map(token -> token.text().replaceFirst("^value\\d+$", "value"))
        .collect(joining(" "));
  }

  /** Asserts that these are all the results, and that clang accepts them and the original. */
  void are(String... expected) {
    assertThat(results.stream().map(Edits::tokens))
        .containsExactlyInAnyOrderElementsOf(Stream.of(expected).map(Edits::tokens).toList());
    assertValid();
  }

  /** Asserts that these are among the results, and that clang accepts all and the original. */
  void include(String... expected) {
    assertThat(results.stream().map(Edits::tokens))
        .containsAll(Stream.of(expected).map(Edits::tokens).toList());
    assertValid();
  }

  private void assertValid() {
    Clang.assertAccepts(standard, Stream.concat(Stream.of(before), results.stream()).toList());
  }
}
