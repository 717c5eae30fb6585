package reduce.llvm.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import reduce.engine.SyntaxException;
import reduce.llvm.Llvm;
import reduce.llvm.draft.Editor;
import reduce.llvm.edit.Change;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;
import reduce.llvm.support.SupportCheck;

/** Applies each edit of a pass alone, has LLVM verify the results, and compares them as text. */
public final class EditAssert {
  private final List<String> results;

  private EditAssert(List<String> results) {
    this.results = results;
  }

  public static EditAssert assertEdits(IrPass pass, String text) {
    return of(text, module -> pass.edits(module).map(edit -> List.of(edit.change())));
  }

  /** As {@link #assertEdits}, for each batch of one edit from either pass. */
  static EditAssert assertPairs(IrPass first, IrPass second, String text) {
    return of(
        text,
        module ->
            first
                .edits(module)
                .flatMap(
                    one ->
                        second.edits(module).map(other -> List.of(one.change(), other.change()))));
  }

  private static EditAssert of(String text, Function<IrModule, Stream<List<Change>>> batches) {
    try {
      IrModule module = ModuleParser.parse(text);
      List<String> results =
          batches
              .apply(module)
              .flatMap(
                  batch ->
                      Editor.apply(module, draft -> batch.forEach(c -> c.applyTo(draft))).stream())
              .filter(candidate -> SupportCheck.allows(module, candidate, true))
              .map(IrModule::print)
              .toList();
      Llvm llvm = new Llvm(module.dialect().typedPointers() ? 14 : 19);
      results.forEach(result -> assertThat(llvm.complaints(result)).as(result).isEmpty());
      return new EditAssert(results.stream().map(EditAssert::compact).toList());
    } catch (SyntaxException e) {
      throw new AssertionError(e);
    }
  }

  void yieldExactly(String... expected) {
    assertThat(results)
        .containsExactlyElementsOf(Stream.of(expected).map(EditAssert::compact).toList());
  }

  EditAssert include(String expected) {
    assertThat(results).contains(compact(expected));
    return this;
  }

  void yieldNothing() {
    assertThat(results).isEmpty();
  }

  private static String compact(String module) {
    return module.strip().replaceAll("\\s+", " ");
  }
}
