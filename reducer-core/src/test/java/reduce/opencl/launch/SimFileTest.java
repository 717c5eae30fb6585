package reduce.opencl.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.engine.SyntaxException;

class SimFileTest {
  private static final String HEAD = "k.cl\nk\n4 1 1\n2 1 1\n";

  private static Launch parse(String text) throws SyntaxException {
    return SimFile.parse(text, (kernel, index) -> ScalarType.INT).launch();
  }

  @Test
  void everyWayToGiveValuesIsRead() throws SyntaxException {
    Launch launch =
        parse(
            """
            # A comment.
            other.cl k  4 1 1  2 1 1
            <size=12 range=5:-2:1>
            <size=8 float fill=0.5 dump>   # the output
            <size=3 uchar hex ro> ff 0x10
              7
            <size=8 noinit>
            <null>
            <size=16>""");

    assertThat(SimFile.print("k.cl", launch))
        .isEqualTo(
            HEAD
                + """
                <size=12 int> 5 3 1
                <size=8 float fill=0.5 dump>
                <size=3 uchar> 255 16 7
                <size=8 int fill=0>
                <null uchar>
                <size=16 int>
                """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <size=8> 1            | the size calls for 2 values of type int, but there are 1
          <size=4> x            | `x` is no value of type int
          <size=1 char> 300     | `300` is no value of type char
          <size=6 fill=0>       | 6 bytes are no whole number of values
          <int> 1               | needs its size in bytes
          <size=4 dumb> 1       | `dumb` means nothing
          <size=4 int 1         | expected an argument such as
          <size=8 range=0:1:7>  | which the range does not give
          <size=99999999 fill=0>| at most 4 MiB
          """)
  void aMalformedArgumentIsNamedByItsLine(String argument, String words) {
    assertThatThrownBy(() -> parse(HEAD + "<size=4> 1\n" + argument + "\n"))
        .hasMessageStartingWith("line 6: ")
        .hasMessageContaining(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4 1 1 3 1 1            | the local size 3 does not divide the global size 4
          4 0 0 1 1 1            | three global sizes of 1 or more
          65536 65536 4 1 1 1    | at most 1048576 work-items
          4 1 1                  | the file ends before three local sizes
          """)
  void soAreWrongSizes(String sizes, String words) {
    assertThatThrownBy(() -> parse("k.cl\nk\n" + sizes))
        .hasMessageStartingWith("line 3: ")
        .hasMessageContaining(words);
  }

  @Test
  void anyBytesSurviveBeingPrintedAndRead() throws SyntaxException {
    Random random = new Random(1);
    for (ScalarType type : ScalarType.values()) {
      for (int round = 0; round < 200; round++) {
        byte[] bytes = new byte[type.bytes() * random.nextInt(1, 20)];
        random.nextBytes(bytes);
        List<Argument> arguments = List.of(Argument.of(type, bytes, Argument.Role.DUMPED));
        Launch launch = new Launch("k", List.of(1, 1, 1), List.of(1, 1, 1), arguments);

        String text = LaunchComment.limited(LaunchComment.attach("code", launch), 9);

        assertThat(LaunchComment.launchOf(text).orElseThrow().arguments().get(0).bytes())
            .isEqualTo(bytes);
        assertThat(LaunchComment.sourceOf(text)).isEqualTo("code");
        assertThat(LaunchComment.limitOf(text)).hasValue(9);
      }
    }
  }
}
