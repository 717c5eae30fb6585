package reduce.opencl.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.Environment;
import reduce.origin.Traces;

class SourceTracerTest {
  @TempDir Path directory;

  private List<String> trace(String text, String trigger) throws Exception {
    Path file = directory.resolve("k.cl");
    OpenClC language = new OpenClC("", Includes.of(file, directory, List.of(), UTF_8));
    Source original = Source.of(text);
    Source result = Traces.keeping(trigger, language, original);
    return Traces.shown(
        new SourceTracer(original, result, "")
            .throughDirectives(Environment.of(file, directory, List.of(), UTF_8)));
  }

  @Test
  void followsAHeaderAndAMacro() throws Exception {
    Files.writeString(
        directory.resolve("bits.h"),
        """
        #define COUNT(x) \\
          (1 + \\
           popcount(x))
        /* Two
           lines. */
        static int weigh(int v) {
          return COUNT(v);
        }
        """);
    String source =
        """
        #include "bits.h"
        kernel void k(global int *p) {
          p[0] = weigh(p[1]);
        }
        """;
    assertThat(trace(source, "popcount\\(\\w"))
        .containsExactly("FUNCTION weigh bits.h:7, MACRO COUNT bits.h:3");
  }

  @Test
  void anArgumentOfAMacroStandsWhereItIsWritten() throws Exception {
    String source =
        """
        #define SET(p, v) p[0] = v
        kernel void k(global int *p) {
          SET(p,
              popcount(p[1]));
        }
        """;
    assertThat(trace(source, "popcount\\(\\w")).containsExactly("FUNCTION k :4");
  }

  @Test
  void aMethodHasItsScopes() throws Exception {
    String source =
        """
        namespace bits {
        struct Scale {
          int weigh(int v) {
            return popcount(v);
          }
        };
        }
        """;
    assertThat(trace(source, "popcount\\(\\w")).containsExactly("FUNCTION bits::Scale::weigh :4");
  }

  @Test
  void aRewrittenLoopStandsWhereTheOldOneDid() throws Exception {
    String source =
        """
        kernel void k(global int *p) {
          p[0] = 1;
          do p[1]++; while (p[2]);
        }
        """;
    assertThat(trace(source, "while")).containsExactly("FUNCTION k :3");
  }

  @Test
  void namesAVariableOutsideFunctions() throws Exception {
    assertThat(trace("constant int one = 1;\nconstant int all = ~0;\n", "= ~"))
        .containsExactly("VARIABLE all :2");
  }

  @Test
  void aPragmaIsNoPlace() throws Exception {
    String source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\nconstant half all = -1;\n";

    assertThat(trace(source, "(?s)#pragma.*half.*= -")).containsExactly("VARIABLE all :2");
  }
}
