package reduce.opencl.launched;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reduce.engine.Pass;
import reduce.engine.SyntaxException;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Source;
import reduce.opencl.launch.ScalarType;
import reduce.opencl.launch.SimFile;

class LaunchedOpenClCTest {
  private static final LaunchedOpenClC LANGUAGE =
      new LaunchedOpenClC(new OpenClC("", Includes.NONE), "  o[5] of 8: expected 1, actual 0");

  private static LaunchedKernel kernel(String source, String launch) throws SyntaxException {
    return new LaunchedKernel(
        Source.of(source), SimFile.parse("- k " + launch, (k, at) -> ScalarType.INT).launch());
  }

  /** What each edit of a pass makes of a kernel, on one line. */
  private static List<String> edits(String pass, LaunchedKernel kernel) {
    return passes()
        .filter(each -> each.name().equals(pass))
        .limit(1)
        .flatMap(each -> each.edits(kernel))
        .flatMap(edit -> LANGUAGE.apply(kernel, List.of(edit.change())).stream())
        .map(edited -> edited.source() + SimFile.print("", edited.launch()))
        .map(text -> text.replaceAll("\\s+", " ").strip())
        .toList();
  }

  private static Stream<Pass<LaunchedKernel, Change>> passes() {
    return LANGUAGE.plan().stream().flatMap(phase -> phase.tiers().stream()).flatMap(List::stream);
  }

  @Test
  void anArgumentGoesWithItsParameter() throws SyntaxException {
    LaunchedKernel kernel =
        kernel(
            "kernel void k(int a, global int *o, int b) { *o = b; }",
            "1 1 1 1 1 1 <size=4> 7 <size=4 dump> 0 <size=4> 9");

    assertThat(edits("drop-parameters", kernel))
        .singleElement()
        .asString()
        .endsWith("1 1 1 1 1 1 <size=4 int dump> 0 <size=4 int> 9");
  }

  @Test
  void aNewParameterGetsAValueAndARetypedOneKeepsItsNumbers() throws SyntaxException {
    LaunchedKernel kernel =
        kernel(
            "kernel void k(global float *o, char2 c) { *o = c.x + 3; }",
            "1 1 1 1 1 1 <size=8 float dump> 2 -3 <size=2 char> -1 5");

    assertThat(edits("use-parameters", kernel))
        .anyMatch(text -> text.endsWith("<size=8 float dump> 2 -3 <size=1 char> 1"));
    assertThat(edits("simplify-types", kernel))
        .anyMatch(text -> text.endsWith("<size=8 int dump> 2 -3 <size=2 char> -1 5"));
  }

  @Test
  void theLaunchFollowsTheKernelsName() throws SyntaxException {
    LaunchedKernel kernel =
        new LaunchedKernel(
            Source.of("kernel void blur(global int *a) { *a = 1; }"),
            SimFile.parse("- blur 1 1 1 1 1 1 <size=4 dump> 0", (k, at) -> ScalarType.INT)
                .launch());

    assertThat(edits("rename", kernel))
        .containsExactly(
            "kernel void k(global int *a) { *a = 1; } k 1 1 1 1 1 1 <size=4 int dump> 0");
  }

  @Test
  void theWorkItemWithTheWrongElementIsTriedAloneFirst() throws SyntaxException {
    LaunchedKernel kernel =
        kernel(
            "kernel void k(global int *o) { o[get_global_id(0)] = get_local_id(0); }",
            "8 1 1 4 1 1 <size=32 fill=0 dump>");

    assertThat(edits("pick-work-item", kernel).get(0))
        .matches(".*o\\[ ?5] = 1; } k 1 1 1 1 1 1 .*");
  }

  @Test
  void aBufferKeepsOnlyTheElementsThatAreNamed() throws SyntaxException {
    LaunchedKernel kernel =
        kernel(
            "kernel void k(global int *o) { o[1] = o[3]; }",
            "1 1 1 1 1 1 <size=20 dump> 5 6 7 8 9");

    assertThat(edits("shrink-buffers", kernel).get(0))
        .matches(".*o\\[ ?0] = o\\[ ?1]; .* <size=8 int dump> 6 8");
  }

  @Test
  void noEditBringsInUndefinedBehaviourThatIsNotDetected() throws SyntaxException {
    String launch = "1 1 1 1 1 1 <size=4 dump> 0";
    String start = "kernel void k(global int *o) { struct { int v[2], b; } s = {0}; *o = ";
    LaunchedKernel plain = kernel(start + "s.v[1] + *(global uint *)o; }", launch);

    assertThat(LANGUAGE.staysSupported(plain, kernel(start + "*(global char *)o; }", launch)))
        .isTrue();
    assertThat(LANGUAGE.staysSupported(plain, kernel(start + "*(global float *)o; }", launch)))
        .isFalse();
    assertThat(LANGUAGE.staysSupported(plain, kernel(start + "*(s.v + 2); }", launch))).isFalse();
  }
}
