package reduce.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import reduce.engine.Trials;

/** For a tool that cannot link, a result calls no undefined function that the input did not. */
class UndefinedFunctionsTest {
  private static final OpenClC WITHOUT_LINKER = new OpenClC("", Includes.NONE, false);

  @Test
  void aFunctionThatIsCalledKeepsABody() {
    String source = "int twice(int a) { return 2 * a; } int f(int b) { return twice(b); }";
    String prototype = source.replace("{ return 2 * a; }", ";");

    assertThat(allows(WITHOUT_LINKER, source, prototype)).isFalse();
    assertThat(allows(new OpenClC("", Includes.NONE), source, prototype)).isTrue();
  }

  @Test
  void thePrototypeOfABuiltinKeepsItsNameAndStaysOverloadable() throws Exception {
    String source =
        """
        float __attribute__((overloadable)) tgamma(float);
        kernel void k(global float *p) { *p = tgamma(4099); }
        """;
    assertThat(
            new Trials<>(WITHOUT_LINKER, source)
                .search(text -> text.contains("(4099)") && text.contains("(float"), 1))
        .contains("overloadable", "tgamma(4099)");
  }

  @Test
  void aFunctionThatWasUndefinedAlreadyMayBeRenamed() {
    String source = "void secret(void); kernel void k() { secret(); }";
    assertThat(allows(WITHOUT_LINKER, source, source.replace("secret", "f"))).isTrue();
  }

  @Test
  void aHeaderMayBringItsPrototypes() {
    String source = "#include \"a.h\"\nkernel void k() { f(); }";
    assertThat(allows(WITHOUT_LINKER, source, "void f(void); kernel void k() { f(); }")).isTrue();
  }

  private static boolean allows(OpenClC language, String before, String after) {
    return language.staysSupported(language.parse(before), language.parse(after));
  }
}
