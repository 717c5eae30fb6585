package reduce.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
  @Test
  void splitsStagesPrefixesAndRedirections() {
    Command command =
        Command.parse("A='x y' clspv @@ -o - 2>log | spirv-val && cat <log >/dev/null 2>&1");

    assertThat(command.stages())
        .extracting(Stage::program)
        .containsExactly("clspv", "spirv-val", "cat");
    assertThat(command.stages()).extracting(Stage::piped).containsExactly(true, false, false);
    assertThat(command.stages().get(0).environment()).containsExactly("A=x y");
    assertThat(command.stages().get(0).outputs()).containsExactly("log");
    assertThat(command.stages().get(2).redirected("<")).contains("log");
  }

  @Test
  void undoesQuotesAsTheShellDoes() {
    Command command = Command.parse("tool 'a $b' \"c \\\"d\\\" \\e\" f\\ g '' \\\n  h");

    assertThat(command.stages().get(0).arguments())
        .containsExactly("a $b", "c \"d\" \\e", "f g", "", "h");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a @@; b",
        "a @@ || b",
        "a $(b) @@",
        "a \"$X\" @@",
        "a *.bc @@",
        "! a @@",
        "cd x && a @@",
        "a @@ >>log",
        "a @@ &>log",
        "a @@ 1>log",
        "a @@ &",
        "a @@\nb"
      })
  void leavesTheRestToTheShell(String line) {
    assertThat(Command.parse(line).stages()).containsExactly(Stage.of(List.of("sh", "-c", line)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a 'b", "a |", "&& a", "A=b", "a >"})
  void refusesAnUnfinishedLine(String line) {
    assertThatThrownBy(() -> Command.parse(line)).isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"A='$x' a \"it's\" '' ' ' @@ 2>&1 | b >'c d'", "a @@; b 'c'"})
  void printsWhatItReadsBack(String line) {
    Command command = Command.parse(line);

    assertThat(Command.parse(command.toString())).isEqualTo(command);
  }

  @Test
  void replacesAPathOnlyWhereItIsWhole() {
    Command command = Command.parse("a.bc a.bc --in=a.bc data.bc a.bc.old <a.bc");

    assertThat(command.replacing("a.bc", "@@")).hasToString("a.bc @@ --in=@@ data.bc a.bc.old <@@");
  }
}
