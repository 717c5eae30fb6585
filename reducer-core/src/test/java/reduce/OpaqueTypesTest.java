package reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import reduce.engine.SyntaxException;
import reduce.llvm.LlvmIr;
import reduce.llvm.edit.Change;
import reduce.llvm.model.IrModule;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;

/** What a program can do with documents and changes, as the public API promises. */
class OpaqueTypesTest {
  @Test
  void aModulePrintsAndMeasuresItself() throws SyntaxException {
    LlvmIr language = new LlvmIr("");
    IrModule module = language.parse("declare void @f()\n");
    Change drop =
        language.plan().get(0).tiers().get(0).stream()
            .flatMap(pass -> pass.edits(module))
            .findFirst()
            .orElseThrow()
            .change();

    assertThat(module.print()).isEqualTo("declare void @f()\n");
    assertThat(language.apply(module, List.of(drop)).orElseThrow().size())
        .isLessThan(module.size());
  }

  @Test
  void aSourcePrintsItself() {
    OpenClC language = new OpenClC("", Includes.NONE);
    Source source = language.parse("#define T int\nT a;\n");
    Rewrite preprocess =
        language
            .plan()
            .get(0)
            .tiers()
            .get(0)
            .get(0)
            .edits(source)
            .findFirst()
            .orElseThrow()
            .change();

    assertThat(language.apply(source, List.of(preprocess)).orElseThrow().toString())
        .isEqualToIgnoringWhitespace("int a;");
  }
}
