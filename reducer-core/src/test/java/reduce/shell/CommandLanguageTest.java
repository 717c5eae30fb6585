package reduce.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reduce.engine.Cache;
import reduce.engine.Oracle;
import reduce.engine.Shrinker;
import reduce.engine.Verdict;

class CommandLanguageTest {
  private static String shrunk(String line, String... needed) throws InterruptedException {
    Oracle oracle =
        text ->
            Stream.of(needed).allMatch(text::contains)
                ? new Verdict.SameFailure()
                : new Verdict.Passes();
    return new Shrinker(oracle, Cache.inMemory(), 1)
        .shrink(new CommandLanguage(), Command.parse(line), answer -> {})
        .toString();
  }

  @Test
  void keepsProgramsTheInputAndOutputs() throws InterruptedException {
    assertThat(
            shrunk(
                "A=1 clang -c -target spir64 -O2 @@ -o t.bc && llvm-spirv -s t.bc -o - | spirv-val --target-env vulkan1.0"))
        .isEqualTo("clang -c @@ -o t.bc && llvm-spirv t.bc -o - | spirv-val");
  }

  @Test
  void aFlagGoesOrStaysWithItsValue() throws InterruptedException {
    assertThat(shrunk("clang -Xclang -a -mllvm -b -x ir -g @@", "-b", "ir"))
        .isEqualTo("clang -mllvm -b -x ir @@");
  }

  @Test
  void dropsTheElementsOfLists() throws InterruptedException {
    assertThat(shrunk("tool --ext=+a,+b,+c,+d --native=x,y, --passes p,q,r @@", "+c", "q"))
        .isEqualTo("tool --ext=+c --passes q @@");
  }

  @Test
  void aPipelineLosesPassesParametersAndRepeatsAtAnyDepth() throws InterruptedException {
    assertThat(
            shrunk(
                "opt '-passes=a,function<eager>(b,repeat<3>(c<x;y=1;z>,b),loop(d)),b' @@",
                "c<",
                "y=1"))
        .isEqualTo("opt '-passes=function(c<y=1>)' @@");
    assertThat(shrunk("opt -passes 'default<O2>,a' @@", "default"))
        .isEqualTo("opt -passes 'default<O2>' @@");
  }

  @Test
  void thePreprocessorsFlagsAreNeverNeeded() {
    assertThat(new CommandLanguage().withoutEachFlag(Command.parse("clang -DA -I inc -O2 -g @@")))
        .extracting(Command::toString)
        .containsExactly("clang -DA -I inc -g @@", "clang -DA -I inc -O2 @@");
  }
}
