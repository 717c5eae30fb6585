package reduce.workflow.kinds;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.ScenarioTestBase;

@Tag("slow")
class CFamilyTest extends ScenarioTestBase {
  /** Reduces a file with a tool that fails if a shell command succeeds on it. */
  private String reduced(String name, String text, String condition) throws Exception {
    given.useInput(name, text);
    given.script("tool", condition + " || exit 0\necho 'LLVM ERROR: cannot go on' >&2; exit 1");
    given.command = "./tool @@";
    return given.result().code().replaceAll("\\s+", " ").strip();
  }

  @Test
  void cKeepsASystemHeaderAndLosesItsOwn() throws Exception {
    Files.writeString(
        given.directory.resolve("own.h"), "static int kernel(int global) { return global; }\n");
    String program =
        """
        #include <stdio.h>
        #include <stdlib.h>
        #include "own.h"
        int local = 2;
        void show(void) { for (int half = 0; half < local; half++) putchar(kernel(half)); }
        """;
    assertThat(reduced("a.c", program, "grep -q 'putchar(' \"$1\""))
        .isEqualTo("#include <stdio.h> void f() { putchar(0); }");
  }

  @Test
  void cppStaysCodeThatClangAccepts() throws Exception {
    String program =
        """
        namespace shop {
        template <typename T> struct Till {
          T total{};
          T add(const T (&prices)[2]) { for (T price : prices) total += price * 7777; return total; }
        };
        }
        int sell() { return shop::Till<int>().add({1, 2}); }
        """;
    String result = reduced("a.cpp", program, "grep -q 7777 \"$1\"");
    assertThat(result).hasSizeLessThan(60);
    given.useInput("result.cpp", result);
    assertThat(given.shell("clang++-15 -fsyntax-only -w result.cpp")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.C", "a.CPP", "a.c++"})
  void theOtherSuffixesOfCppAreNotPlainText(String name) throws Exception {
    assertThat(reduced(name, "namespace n { int f() { return 7777; } }\n", "grep -q 7777 \"$1\""))
        .containsPattern("\\w+\\(\\) \\{ (?:return )?7777; }");
  }

  @Test
  void aShaderKeepsItsVersionAndItsEntryPoint() throws Exception {
    String shader =
        """
        #version 450
        layout(local_size_x = 64) in;
        layout(binding = 0) buffer Data { float data[]; };
        float scaled(in float value) { return value * 2.0; }
        void main() { uint global = gl_LocalInvocationIndex; data[global] = scaled(1.0); barrier(); }
        """;
    assertThat(reduced("a.comp", shader, "grep -q 'barrier(' \"$1\""))
        .isEqualTo("#version 450 void main() { barrier(); }");
  }
}
