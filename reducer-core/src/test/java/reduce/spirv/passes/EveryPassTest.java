package reduce.spirv.passes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.engine.SyntaxException;
import reduce.spirv.Sample;
import reduce.spirv.binary.Bytes;
import reduce.spirv.edit.Change;
import reduce.spirv.edit.Editor;
import reduce.spirv.model.SpirvModule;

/** Seeded properties of all the passes in the plan, on real modules. */
@Tag("slow")
class EveryPassTest {
  private static final int EDITS_PER_PASS = Integer.getInteger("edits", 2);
  private static final long SEED = Long.getLong("seed", 1);

  private static final List<Pass<SpirvModule, Change>> PASSES =
      Plan.of("").stream().flatMap(p -> p.tiers().stream()).flatMap(List::stream).toList();

  private final Random random = new Random(SEED);

  @ParameterizedTest
  @EnumSource
  void eachEditAloneGivesAValidModule(Sample sample) throws SyntaxException {
    SpirvModule module = Bytes.read(sample.binary());
    int applied = 0;
    for (Pass<SpirvModule, Change> pass : PASSES) {
      for (Edit<Change> edit : some(pass.edits(module), EDITS_PER_PASS)) {
        SpirvModule result = Editor.apply(module, List.of(edit.change())).orElse(null);
        if (result != null) {
          assertThat(sample.complaints(Bytes.write(result)))
              .as(pass.name() + edit.node())
              .isEmpty();
          applied++;
        }
      }
    }
    assertThat(applied).isGreaterThan(10 * EDITS_PER_PASS);
  }

  /** Each batch starts from the last, which leads to shapes that no compiler makes. */
  @ParameterizedTest
  @EnumSource
  void eachBatchGivesAValidModule(Sample sample) throws SyntaxException {
    SpirvModule original = Bytes.read(sample.binary());
    SpirvModule module = original;
    int applied = 0;
    for (int round = 0; round < 20 * EDITS_PER_PASS; round++) {
      SpirvModule result = Editor.apply(module, batch(module)).orElse(null);
      if (result != null) {
        assertThat(sample.complaints(Bytes.write(result))).as("round " + round).isEmpty();
        module = result.wordCount() > 60 ? result : original;
        applied++;
      }
    }
    assertThat(applied).isGreaterThan(8 * EDITS_PER_PASS);
  }

  private List<Change> batch(SpirvModule module) {
    Set<String> nodes = new HashSet<>();
    return some(PASSES.stream(), 2 + random.nextInt(5)).stream()
        .flatMap(pass -> some(pass.edits(module), 1 + random.nextInt(6)).stream())
        .filter(edit -> nodes.add(edit.node()))
        .map(Edit::change)
        .toList();
  }

  private <T> List<T> some(Stream<T> all, int count) {
    List<T> shuffled = new ArrayList<>(all.toList());
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(count, shuffled.size()));
  }
}
