package reduce.workflow.reproducer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.harness.Shell;

@Tag("slow")
class InputChoiceTest {
  @TempDir Path directory;
  private Shell shell;

  @BeforeEach
  void packTwoFailingInputsAndOneThatPasses() {
    shell = new Shell(directory);
    shell.ok(
        """
        mkdir d
        cp $CORPUS/ir-freeze/input.bc d/freeze.bc
        llvm-as-14 $CORPUS/ir-zeroarray/floor.ll -o d/array.bc
        echo 'target triple = "spir64"' | llvm-as-14 -o d/fine.bc
        jar cMf a.zip d && rm -r d
        """);
  }

  @Test
  void severalThatFailAreListed() {
    Shell.Done done = shell.run("reduce a.zip -- llvm-spirv-14 @@");
    assertThat(done.status()).isEqualTo(2);
    assertThat(done.err())
        .contains("--entry d/array.bc", "--entry d/freeze.bc")
        .doesNotContain("fine");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--entry freeze.bc -- llvm-spirv-14 @@",
        "-- llvm-spirv-14 d/freeze.bc",
        "-- llvm-spirv-14 /home/reporter/freeze.bc",
        "--oracle freeze -- llvm-spirv-14 @@"
      })
  void theOneThatIsMeantIsTaken(String options) {
    Shell.Done done = shell.run("reduce check a.zip " + options);
    assertThat(done.status()).as(done.err()).isEqualTo(1);
    assertThat(done.out()).contains("freeze", "fails as asked");
  }

  @Test
  void whenNoneFailsEachOnesAnswerIsGiven() {
    Shell.Done done = shell.run("reduce a.zip --oracle Nothing -- llvm-spirv-14 @@");
    assertThat(done.status()).isEqualTo(1);
    assertThat(done.err()).contains("d/fine.bc: passes", "InvalidArraySize");
  }
}
