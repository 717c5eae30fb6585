package reduce.workflow.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrivacyTest {
  private final Privacy privacy =
      new Privacy(List.of(Path.of("/mnt/My Work/gpu")), "/home/ada", "ada", "lovelace");

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          at /home/ada/clspv/lib/Foo.cpp:88!        => at Foo.cpp:88!
          at /srv/build/lib/Foo.cpp:88!             => at Foo.cpp:88!
          (/mnt/My Work/gpu/lib/libX.so+0x1a)       => (libX.so+0x1a)
          -I/home/ada/include -o=/tmp/x/out.spv     => -Iinclude -o=out.spv
          /opt/a/lib:/opt/b/lib64                   => lib:lib64
          in /home/ada now                          => in ~ now
          built by ada@laptop.local                 => built by user@host
          /usr/lib/llvm-15/bin/clang                => /usr/lib/llvm-15/bin/clang
          https://github.com/llvm/llvm-project/     => https://github.com/llvm/llvm-project/
          from private/local/global address space   => from private/local/global address space
          """)
  void localPathsAndNamesGo(String text, String scrubbed) {
    assertThat(privacy.scrub(text)).isEqualTo(scrubbed);
  }

  @Test
  void theNamesOfTheUserAndTheMachineGo() {
    assertThat(privacy.scrub("ada on lovelace in /mnt/My Work/gpu: an adaptor"))
        .isEqualTo("user on host in .: an adaptor");
  }

  @Test
  void aHomeAtTheTopGivesItselfAwayToo() {
    Privacy root = new Privacy(List.of(), "/root", "root", "localhost");

    assertThat(root.isGivenAwayBy("directory: \"/root/secret\"")).isTrue();
    assertThat(root.isGivenAwayBy("a square root")).isFalse();
  }
}
