package reduce.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.opencl.passes.ExpandMacros;
import reduce.opencl.passes.Preprocess;
import reduce.opencl.passes.ResolveConditionals;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Preprocessor;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Token;

class PreprocessorTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#define A B\n#define B A + 1\nA B",
        "#define J_(a, b) a##b\n#define J(a, b) J_(a, b)\n#define X u\nJ(X, int) J_(X, 4) J(, y) J(z,)",
        "#define S(x) #x\nS(a  \"b\\n\" (c, d))",
        "#define P(f, ...) printf(f, ##__VA_ARGS__)\nP(\"a\") P(\"b\", 1, (2, 3))",
        "#define F(x) x + G\n#define G(y) y\nF(1)(2) F",
        "#define N -1\n-N\n#undef N\nN",
        "#define LONG 1 \\\r\n + 2 /* a\n b */ + 3 // c\r\nLONG",
        "#if 0\n#if 1\na\n#else\nb\n#endif\n#elif defined X || !defined(Y) && 010 == 0x8u\nc\n#else\nd\n#endif",
        "#if __OPENCL_C_VERSION__ >= CL_VERSION_2_0 && WIDTH(2) == 8\nnew\n#else\nold\n#endif",
        "#ifdef cl_khr_fp64\ndouble\n#endif\n#ifndef GONE\nFLAG\n#endif"
      })
  void agreesWithClang(String source) throws IOException {
    assertAgreesWithClang(
        source, "-cl-std=CL2.0", "-DWIDTH(n)=4*n", "-D", "FLAG", "-DGONE", "-UGONE");
  }

  @Test
  void findsHeadersAsClangDoes() throws IOException {
    write("lib/a.h", "#pragma once\n#include \"sub/b.h\"\na");
    write("lib/sub/b.h", "#ifndef B\n#define B\n#include \"../a.h\"\n#include \"c.h\"\n#endif");
    write("lib/sub/c.h", "c // no line end");
    write("first.h", "#define Q_(x) #x\n#define Q(x) Q_(x)\nfirst");
    assertAgreesWithClang(
        "#include <a.h>\n#include Q(DIR/b.h)\nlast",
        "-I" + directory.resolve("lib"),
        "-DDIR=sub",
        "-include",
        directory.resolve("first.h").toString());
  }

  @Test
  void secondTryOnlyInlinesHeaders() throws IOException {
    write("a.h", "#define T int");
    String source = "#ifdef __SPIR__\n#include \"a.h\"\nT x;\n#endif\n";
    Environment environment =
        Environment.of(directory.resolve("k.cl"), directory, List.of(), UTF_8);
    assertThat(Edits.of(new Preprocess(environment), source).results().stream().map(String::strip))
        .containsExactly("", "#ifdef __SPIR__\n#define T int\nT x;\n#endif");
  }

  @Test
  void headerThatTheCommandIncludesCanBeLeftToIt() throws IOException {
    write("first.h", "#define T int\nT a;");
    Environment environment =
        Environment.of(directory.resolve("k.cl"), directory, List.of("-include", "first.h"), UTF_8);
    assertThat(Edits.of(new Preprocess(environment), "T b;").results().stream().map(Edits::tokens))
        .startsWith(Edits.tokens("int a; int b;"), Edits.tokens("int b;"));
  }

  @Test
  void headerThatIncludesItselfEnds() throws IOException {
    write("k.cl", "#include \"k.cl\"\n#include \"k.cl\"\nx");
    assertThat(flatten(directory.resolve("k.cl"), List.of())).startsWith("x x");
  }

  @Test
  void conditionalGivesEachBranchTheLikeliestFirst() {
    Edits edits =
        Edits.of(
            new ResolveConditionals(Environment.NONE), "#if 0\nint a;\n#else\nint b;\n#endif\n");
    edits.are("int b;", "int a;", "");
    assertThat(edits.results().get(0)).contains("int b;");
  }

  @Test
  void macrosExpandOneAtATime() {
    String macros = "#define T uint\n#define MAKE(n) T f##n();\n";
    Edits.of(new ExpandMacros(Environment.NONE), macros + "MAKE(1) T x;")
        .are(macros + "uint f1(); T x;", macros + "MAKE(1) uint x;");
  }

  private void assertAgreesWithClang(String source, String... flags) throws IOException {
    Path file = write("k.cl", source);
    assertThat(Edits.tokens(flatten(file, List.of(flags))))
        .isEqualTo(Edits.tokens(Clang.preprocess(file, List.of(flags))));
  }

  private String flatten(Path file, List<String> flags) throws IOException {
    Environment environment = Environment.of(file, directory, flags, UTF_8);
    return Preprocessor.flatten(Lexer.file(Files.readString(file)), environment).whole().stream()
        .map(Token::text)
        .collect(joining(" "));
  }

  private Path write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
