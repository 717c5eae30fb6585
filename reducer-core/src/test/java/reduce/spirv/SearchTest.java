package reduce.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.spirv.binary.Bytes;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** Whole reductions of real modules. */
@Tag("slow")
class SearchTest {
  @ParameterizedTest
  @CsvSource({
    "FRAGMENT, OpSwitch, 45",
    "FRAGMENT_WITH_PHIS, OpPhi, 50",
    "COMPUTE_WITH_DEBUG_INFO, OpAtomicIAdd, 65",
    "TRANSLATED, OpLoopMerge, 50",
    "CLANG, OpVectorShuffle, 50",
    "CLSPV, OpControlBarrier, 70"
  })
  void theResultIsSmallValidAndWhatSpirvAsMakes(Sample sample, String opcode, int words)
      throws Exception {
    String result = Reducer.reduce(sample.text(), "", 1, text -> text.contains(opcode));
    byte[] binary = SpirvFiles.assemble(result);
    String version = SpirvFiles.version(result).orElseThrow();

    assertThat(binary.length / 4).as(result).isLessThanOrEqualTo(words);
    assertThat(sample.complaints(binary)).isEmpty();
    assertThat(Tools.assemble(result, "--target-env spv" + version)).isEqualTo(binary);
  }

  /** The validator stops at the fault, so it is undone to see whether the result has another. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FRAGMENT           | OpLoopMerge (%\\w+ %\\w+) None | OpLoopMerge $1 !0x40000000 | !0x40000000    | None
          TRANSLATED         | OpSDiv                         | OpFDiv                     | OpFDiv         | OpSDiv
          """)
  void anInvalidModuleGainsNoSecondFault(
      Sample sample, String sound, String damage, String fault, String cure) throws Exception {
    String damaged = sample.text().replaceFirst(sound, damage);
    String failure = sample.complaints(SpirvFiles.assemble(damaged));
    String result = Reducer.reduce(damaged, failure, 1, text -> text.contains(fault));

    assertThat(failure).isNotEmpty();
    assertThat(result).contains(fault).hasSizeLessThan(damaged.length() / 8);
    assertThat(sample.complaints(SpirvFiles.assemble(result.replace(fault, cure)))).isEmpty();
  }

  @Test
  void anUnknownInstructionKeepsWhatItMayUse() throws Exception {
    SpirvModule damaged =
        Bytes.read(Sample.FRAGMENT_WITH_PHIS.binary())
            .map(
                i ->
                    i.name().equals("OpDPdx")
                        ? Instruction.of(0xFFF0, i.type(), i.result(), i.operand(0))
                        : i);
    String text = SpirvFiles.disassemble(Bytes.write(damaged));

    String result = Reducer.reduce(text, "", 1, t -> t.contains("!0x0004fff0"));

    byte[] cured = SpirvFiles.assemble(result.replace("!0x0004fff0", "!0x000400cf"));
    assertThat(cured.length / 4).as(result).isLessThan(60);
    assertThat(Sample.FRAGMENT_WITH_PHIS.complaints(cured)).as(result).isEmpty();
  }

  @Test
  void whatTheFailureNamesIsFoundInFewerCalls() throws Exception {
    int[] calls = new int[2];
    List<String> failures = List.of("", "cannot translate OpDPdx");
    for (int i = 0; i < 2; i++) {
      int run = i;
      Reducer.reduce(
          Sample.FRAGMENT.text(),
          failures.get(run),
          1,
          t -> ++calls[run] > 0 && t.contains("OpDPdx"));
    }

    assertThat(calls[1]).isLessThan(calls[0]);
  }

  @Test
  void theSearchEndsWithTheSameBytesAtOneJobAndAtFour() throws Exception {
    Predicate<String> erratic = t -> t.contains("OpPhi") && new Random(t.hashCode()).nextInt(3) > 0;
    String text = Sample.FRAGMENT_WITH_PHIS.text();

    assertThat(Reducer.reduce(text, "", 4, erratic))
        .isEqualTo(Reducer.reduce(text, "", 1, erratic))
        .hasSizeLessThan(text.length() / 4);
  }
}
