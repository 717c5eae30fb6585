package reduce.opencl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.opencl.passes.Format;
import reduce.opencl.syntax.Lexer;

class FormatterTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        typedef struct {
          float4 a[2], *b;
        } S;

        __attribute__((reqd_work_group_size(1, 1, 1))) kernel void k(global S *s, read_only image2d_t i) {
          int t[] = {1, - -2, sizeof(int)};
        #pragma unroll
          for (int n = 0; n < 2; ++n)
            s->a[n].xy *= (float2)(1.0f, (float)*t);
          if (*t) {
            do
              t[0]--;
            while (t[1] ? ~t[0] : !t[2]);
          } else if (t[1])
            return;
          else
            (^(int x) {})(1);
        }
        """,
        """
        template <typename T, int N> class C {
        public:
          C(T a) : x(a) {}
          T operator()(T b) const {
            return static_cast<T>(x + b);
          }
          T x;
        };

        void f(C<C<int, 1>, 2> &c, struct { int x; } *p);
        """,
        """
        void function_with_a_long_name(global const float4 *first_parameter, global float4 *second,
            local int *third);
        """
      })
  void restoresTheLayout(String formatted) {
    String crammed =
        Lexer.file(formatted).stream()
            .map(token -> token.isDirective() ? "\n" + token.text() + "\n" : token.text())
            .collect(joining(" /**/ "));
    assertThat(Edits.of(new Format(), crammed).results()).containsExactly(formatted);
  }
}
