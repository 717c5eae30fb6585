package reduce.opencl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reduce.engine.Trials;
import reduce.opencl.passes.SplitDeclarations;

/** Sources whose bulk is one long thing, of which the failure needs two parts. */
class GeneratedCodeTest {
  private static final int LENGTH = 500;
  private static final int FEW_CALLS = LENGTH / 2;

  private final AtomicInteger calls = new AtomicInteger();

  @Test
  void tableIsBisected() throws Exception {
    String values = repeat(i -> number(i) + ", ");
    assertShrinks("constant int t[] = {" + values + "}; int f(int a) { return t[a]; }");
  }

  @Test
  void chainOfVariablesIsBisected() throws Exception {
    String links =
        repeat(
            i ->
                (i % 2 == 0 ? "float v" : "int v")
                    + (i + 1)
                    + " = v"
                    + i
                    + " * "
                    + number(i)
                    + ";");
    assertShrinks("void f(int *p) { int v0 = *p; " + links + " *p = v" + LENGTH + "; }");
  }

  @Test
  void chainInOneDeclarationIsSplit() throws Exception {
    String links = repeat(i -> ", v" + (i + 1) + " = v" + i + " * " + number(i));
    String source = "void f(int *p) { int v0 = *p" + links + "; *p = v" + LENGTH + "; }";
    Edits.of(new SplitDeclarations(), source).are(source.replace(",", "; int"));
    assertShrinks(source);
  }

  @Test
  void chainOfTypesIsHalved() throws Exception {
    String links = repeat(i -> "typedef t" + i + " t" + (i + 1) + ";");
    assertShrinks("typedef int t0[7777][8888]; " + links + " void f(t" + LENGTH + " a) {}");
  }

  private void assertShrinks(String source) throws Exception {
    String result =
        new Trials<>(new OpenClC("", Includes.NONE), source)
            .search(
                text ->
                    calls.incrementAndGet() > 0
                        && text.contains("7777")
                        && text.contains("8888")
                        && text.contains("("),
                1);
    assertThat(result).hasSizeLessThan(200);
    assertThat(calls).hasValueLessThan(FEW_CALLS);
    Clang.assertAccepts("CL2.0", List.of(result));
  }

  private static int number(int index) {
    return index == LENGTH / 5 ? 7777 : index == 4 * LENGTH / 5 ? 8888 : index + 2;
  }

  private static String repeat(IntFunction<String> part) {
    return IntStream.range(0, LENGTH).mapToObj(part).collect(joining());
  }
}
