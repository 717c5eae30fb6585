package reduce.oracles.failure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import reduce.engine.Signature;

/** The line that must survive when an output is trimmed. A sample marks it with {@code >}. */
class DiagnosisLineTest {
  static Stream<Arguments> outputs() {
    return Stream.of(
        Arguments.of(
            Named.of("an assertion", 134),
            "noise\n>t: Foo.cpp:8: f(): Assertion `p' failed.\nnoise"),
        Arguments.of(
            Named.of("UNREACHABLE", 134), "noise\n>Odd\nUNREACHABLE executed at lib/Foo.cpp:88!"),
        Arguments.of(
            Named.of("bad machine code", 134),
            "# After Foo\nbb.1:\n\n>*** Bad machine code: Odd ***\nLLVM ERROR: Found 1 machine code errors."),
        Arguments.of(
            Named.of("a broken module", 134),
            "; dump\n>Bad operand\n  ret void\nLLVM ERROR: Broken module found, compilation aborted!"),
        Arguments.of(
            Named.of("the translator", 10),
            "noise\n>InvalidBitWidth: Invalid bit width in input: 24"),
        Arguments.of(
            Named.of("the validator", 1), "warning: odd\n>error: line 3: No good\n  OpNop"),
        Arguments.of(Named.of("a signal", 139), "noise\n>Stack dump:\n0.\tProgram arguments: t"),
        Arguments.of(
            Named.of("an error in colour", 1),
            "k.cl:1:1: warning: odd\n>k.cl:2:1: \u001b[31merror: \u001b[0mno 'x'\n1 error generated."));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("outputs")
  void isTheOneWithTheReason(int status, String marked) {
    String output = marked.replace("\n>", "\n");
    int line = (int) marked.lines().takeWhile(text -> !text.startsWith(">")).count();

    assertThat(Diagnosis.lineOf(Failures.signature(status, output), output)).hasValue(line);
  }

  @Test
  void ofAPlugInsShapeIsTheOneWithItsWords() {
    assertThat(Diagnosis.lineOf(new Signature("t", "oops", "no fuel"), "a\noops: no fuel\nb"))
        .hasValue(1);
  }

  @Test
  void isMissingWhereTheToolSaidNothing() {
    assertThat(Diagnosis.lineOf(Failures.signature(Failures.SEGFAULT, "noise"), "noise")).isEmpty();
    assertThat(Diagnosis.lineOf(new Signature("t", Signature.HANG, ""), "noise")).isEmpty();
  }
}
