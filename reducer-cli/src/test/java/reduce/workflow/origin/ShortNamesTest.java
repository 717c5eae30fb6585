package reduce.workflow.origin;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortNamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          atomic_max(int volatile AS1*, int)                  | atomic_max
          unsigned int ns::pick<int, 4>(int (*)(int))         | ns::pick<int, 4>
          (anonymous namespace)::Vec::operator<(Vec) const    | Vec::operator<
          Vec::operator unsigned int() const                  | Vec::operator unsigned int
          run(int)::'lambda'(float)::operator()(float) const  | run(int)::'lambda'(float)::operator()
          Job::go() const::'lambda'()::operator()() const     | Job::go() const::'lambda'()::operator()
          typeinfo name for app::Kernel                       | app::Kernel
          """)
  void dropsTheResultAndTheParameters(String demangled, String expected) {
    assertThat(ShortNames.of(demangled)).isEqualTo(expected);
  }

  @Test
  void dropsTheDeepestArgumentsFirst() {
    String monster = "Grid<Tile<" + "Cell<int, float>, ".repeat(20) + "int>, 3>::step(int)";
    assertThat(ShortNames.of(monster)).isEqualTo("Grid<Tile<...>, 3>::step");
  }
}
