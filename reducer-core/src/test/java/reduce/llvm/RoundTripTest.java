package reduce.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.SyntaxException;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Local;
import reduce.llvm.ir.Symbol;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;

class RoundTripTest {
  @ParameterizedTest
  @MethodSource("reduce.llvm.Sample#all")
  void llvmCannotTellThePrintedModuleFromTheOriginal(Sample sample) throws SyntaxException {
    assertRoundTrip(sample.llvm(), sample.text());
  }

  @Test
  @Tag("corpus")
  void libclcSurvives() throws SyntaxException {
    Llvm llvm = new Llvm(15);
    assertRoundTrip(llvm, llvm.disassemble(Path.of("/usr/lib/clc/cypress-r600--.bc")));
  }

  @Test
  void theSyntaxOfLlvm36PrintsAsItWasWritten() throws SyntaxException {
    String old = Llvm.resource("llvm-3.6.ll");
    assertThat(reprinted(old)).isEqualTo(old);
  }

  @Test
  void anUnknownInstructionKeepsItsTokensAndItsUses() throws SyntaxException {
    String text =
        """
        define void @f(i32 %a) {
          %b = frobnicate twice i32 %a, [ @f ], !note !0
          ret void
        }
        """;
    Function function = ModuleParser.parse(text).functions().findFirst().orElseThrow();

    assertThat(reprinted(text)).isEqualToIgnoringWhitespace(text);
    assertThat(function.uses().users(new Local("a"))).hasSize(1);
  }

  private static void assertRoundTrip(Llvm llvm, String text) throws SyntaxException {
    String expected = llvm.canonical(text);
    String actual = llvm.canonical(reprinted(text));
    int difference = Arrays.mismatch(expected.toCharArray(), actual.toCharArray());
    assertThat(difference)
        .withFailMessage(() -> "differs at: " + actual.substring(difference).lines().findFirst())
        .isNegative();
  }

  /** Prints every body from the model, where an untouched one would be copied from the input. */
  static String reprinted(String text) throws SyntaxException {
    IrModule module = ModuleParser.parse(text);
    Map<Symbol, Entry> entries = new LinkedHashMap<>();
    module
        .entities()
        .forEach(e -> entries.put(e.name(), new Entry(e.rewrite(term -> term), module.dialect())));
    return new IrModule(module.dialect(), entries).print();
  }
}
