package reduce.llvm.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import reduce.engine.SyntaxException;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;

class EditorTest {
  @Test
  void aChangeToAnItemThatAnotherChangeHasRemovedIsSkipped() throws SyntaxException {
    IrModule module = ModuleParser.parse("!list = !{!0}\n!0 = !{i8 1, i8 2}\n");
    Symbol node = new Symbol("!0");

    IrModule changed =
        Editor.apply(
                module,
                draft -> {
                  draft.put(new Definition(node, List.of(), BracketedList.tuple(List.of())));
                  draft.setItem(node, 1, Word.NOTHING);
                })
            .orElseThrow();

    assertThat(changed.print()).contains("!0 = !{}");
  }
}
