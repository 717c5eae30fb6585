package reduce.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
          A=1 B='x y' t @@ -DK="a b" -o o || exit 1       => t @@ -o o || exit 1
          set -e; rm -f o; t -g @@ 2>&1 | grep -q x       => set -e; rm -f o; t @@ 2>&1 | grep -q x
          if test -f x; then clang -c -O2 @@; fi          => if test -f x; then clang -c @@; fi
          timeout -s KILL 5 env A=1 t -g @@; true         => timeout -s KILL 5 env t @@; true
          P=/x:$P t @@                                    => sh -c 't @@'
          K=1; export L=2 M=3; t @@                       => :; : ; t @@
          d=x; f=@@; t -g "$f"; rm -r $d/*                => d=x; f=@@; t "$f"; rm -r $d/*
          out=$(t -g @@ -I$(llvm-config --includedir)); v => out=$(t @@); v
          bash -o pipefail -c 'A=1 t -g @@ | wc -l'       => bash -o pipefail -c 't @@ | wc -l'
          true; sh -c "t '-DA=b c' @@"                    => true; sh -c "t @@"
          """)
  void shellTextLosesTheFlagsOfItsToolsButNotOfItsHelpers(String line, String left) {
    assertThat(new CommandLanguage().without(Command.parse(line), any -> true))
        .isEqualTo(Command.parse(left));
  }

  @Test
  void aListInShellTextShrinksWithinItsQuotes() throws InterruptedException {
    assertThat(Command.parse(shrunk("opt -S -passes='a,function(b,c<x>)' @@ || exit 1", "c<x>")))
        .isEqualTo(Command.parse("opt -passes='function(c<x>)' @@ || exit 1"));
  }
}
