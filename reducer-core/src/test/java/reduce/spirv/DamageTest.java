package reduce.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reduce.engine.SyntaxException;

/** Modules with random words changed are read without loss, and no pass trips over them. */
@Tag("slow")
class DamageTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 25);
  private static final long SEED = Long.getLong("seed", 1);

  @ParameterizedTest
  @EnumSource(names = {"FRAGMENT_WITH_PHIS", "TRANSLATED", "COMPUTE_WITH_DEBUG_INFO"})
  void damageIsKeptAndReduced(Sample sample) throws SyntaxException, InterruptedException {
    Random random = new Random(SEED);
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = damage(sample.binary(), random);
      String text;
      try {
        text = SpirvFiles.disassemble(damaged);
      } catch (SyntaxException overrun) {
        assertThat(overrun).hasMessageContaining("cut off");
        continue;
      }
      assertThat(SpirvFiles.assemble(text)).isEqualTo(damaged);
      if (read++ % 3 == 0) {
        String result = Reducer.reduce(text, "", 1, t -> new Random(t.hashCode()).nextInt(3) == 0);
        assertThat(SpirvFiles.assemble(result)).hasSizeLessThanOrEqualTo(damaged.length);
      }
    }
    assertThat(read).isGreaterThan(ROUNDS / 3);
  }

  private static byte[] damage(byte[] binary, Random random) {
    IntBuffer words = ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    for (int count = 1 + random.nextInt(30); count > 0; count--) {
      int at = 1 + random.nextInt(words.limit() - 1);
      int word = words.get(at);
      // Mostly the low half, since a wrong word count hides all the damage after it.
      int kind = random.nextInt(40);
      int low = kind < 30 ? random.nextInt(kind < 10 ? 4 : 260) : random.nextInt(0x10000);
      words.put(at, kind == 0 ? random.nextInt() >> random.nextInt(32) : word & 0xFFFF0000 | low);
    }
    return binary;
  }
}
