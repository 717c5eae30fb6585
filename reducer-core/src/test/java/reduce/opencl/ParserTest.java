package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.opencl.edit.Source;
import reduce.opencl.parse.Parser;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;

class ParserTest {
  private static final Path HASHCAT = Path.of("/usr/share/hashcat/OpenCL");
  private static final Path CORPUS = Path.of(System.getProperty("reduce.root"), "bench/corpus");
  private static final OpenClC LANGUAGE = new OpenClC("", Includes.NONE);

  static List<Path> kernels() throws IOException {
    try (Stream<Path> files = Files.walk(CORPUS)) {
      return files.filter(file -> file.endsWith("input.cl")).sorted().toList();
    }
  }

  @Test
  @Tag("corpus")
  void printsBackEveryFileOfHashcatAndUnderstandsNearlyAll() throws IOException {
    long tokens = 0;
    long unknown = 0;
    try (Stream<Path> files = Files.list(HASHCAT)) {
      for (Path file : files.toList()) {
        String text = Files.readString(file);
        Source source = Source.of(text);
        assertThat(LANGUAGE.print(source)).as(file.toString()).isEqualTo(text);
        tokens += source.tokens().size();
        unknown += unknownTokens(Parser.parse(source.tokens(), source.dialect()));
      }
    }
    assertThat(unknown).isPositive().isLessThan(tokens / 200);
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void findsNothingUnknownOrWrongInAValidKernel(Path kernel) throws IOException {
    Source source = Source.of(Clang.preprocess(kernel, List.of("-DROUNDS=8", "-DDIGEST_WORDS=8")));
    assertThat(unknownTokens(source.tree())).isZero();
    assertThat(source.flaws()).allMatch(flaw -> flaw.startsWith("undeclared "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kernel void k(read_only pipe int p, write_only image2d_array_t i, sampler_t s) {}",
        "int (^b)(int) = ^int(int x) { return x; };",
        "typedef float v5 __attribute__((ext_vector_type(5))); v5 f(v5 v) { return (v5)(v.s0); }",
        "struct S { int a : 3; union { int b; }; } s = {.a = 1}, t[] = {[1].b = 2};",
        "void f(int a) { switch (a) { case 1: default: goto end; } end: ({ a++; }); }",
        "void f() { __attribute__((opencl_unroll_hint(2))) for (;;); }",
        "INLINE word f(GLOBAL const word *p, word (*t)[4]) { word x = (word) *p; return x; }",
        "template <class T> struct A; struct B : public A<A<int>> { ~B(); B &operator+=(B); };",
        "auto B::g() -> int { return {}; }",
        "void f(int a) { auto g = [&, a](int b) mutable -> int { return int2{a, b}.x; }; }"
      })
  void understands(String text) {
    assertThat(unknownTokens(Source.of(text).tree())).isZero();
  }

  @ParameterizedTest
  @MethodSource("kernels")
  @Tag("corpus")
  void damagedKernelStillParsesAndTakesEveryPass(Path kernel) throws IOException {
    Random random = new Random(kernel.getParent().getFileName().toString().hashCode());
    String text = Files.readString(kernel);
    for (int round = 0; round < 8; round++) {
      text = damage(damage(text, random), random);
      Source source = LANGUAGE.parse(text);
      assertThat(LANGUAGE.print(source)).isEqualTo(text);
      tryEveryPass(source, random);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(", "{", "[", "-", "a+", "a=", "a?a:", "a.", "a::", "if(a)", "(int)", "^{", "*", "struct{",
        "a<"
      })
  void deepNestingOverflowsNoStack(String opener) {
    String closer = opener.endsWith("{") ? "}" : opener.equals("(") ? ")" : "";
    String text = "void f(){" + opener.repeat(3_000) + "a" + closer.repeat(3_000) + ";}";
    Source source = Source.of(text);
    assertThat(source.flaws()).isNotNull();
    assertThat(Edits.tokens(source.formatted().toString())).isEqualTo(Edits.tokens(text));
  }

  /** Cuts out a stretch of text, or copies one to another place. */
  private static String damage(String text, Random random) {
    int from = random.nextInt(text.length());
    int to = Math.min(text.length(), from + 1 + random.nextInt(12));
    StringBuilder damaged = new StringBuilder(text);
    return (random.nextBoolean()
            ? damaged.delete(from, to)
            : damaged.insert(random.nextInt(text.length()), text, from, to))
        .toString();
  }

  /** Lists the edits of every pass, and makes some. */
  private static void tryEveryPass(Source source, Random random) {
    LANGUAGE.plan().stream()
        .flatMap(phase -> phase.tiers().stream().flatMap(List::stream))
        .distinct()
        .map(pass -> pass.edits(source).toList())
        .filter(edits -> !edits.isEmpty() && random.nextInt(6) == 0)
        .map(edits -> edits.get(random.nextInt(edits.size())).change())
        .forEach(rewrite -> LANGUAGE.apply(source, List.of(rewrite)).ifPresent(LANGUAGE::print));
  }

  private static long unknownTokens(Node tree) {
    return tree.walk(NodeKind.UNKNOWN)
        .mapToLong(
            node -> node.length() - node.children(NodeKind.BLOCK).mapToInt(Node::length).sum())
        .sum();
  }
}
