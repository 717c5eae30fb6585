package reduce.oracles.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.oracles.host.Host;

class IrEncodersTest {
  private static final String VALID = "define i32 @f(i32 %a) {\n  ret i32 %a\n}\n";
  private static final String UNVERIFIABLE =
      "define i32 @f() {\n  %a = add i32 %a, 1\n  ret i32 %a\n}\n";
  private static final String DEBUG_VERSION =
      "!llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n";
  private static final String BAD_DEBUG_INFO = "!llvm.dbg.cu = !{!1}\n!1 = !{}\n" + DEBUG_VERSION;

  private final Host host = Host.local(Path.of(""), System.getenv(), builds -> List.of());
  private final LlvmFinder finder = new LlvmFinder(host.builds());
  private final Llvm llvm = finder.ofVersion(15).orElseThrow();

  @AfterEach
  void cleanUp() {
    host.close();
  }

  @Test
  void refusesWhatIsMalformed() throws InterruptedException {
    IrEncoders encoders = new IrEncoders(llvm, host.runner(), true);
    assertThat(encoders.accepts("define")).isFalse();
    assertThat(encoders.accepts(UNVERIFIABLE)).isFalse();
    assertThat(encoders.accepts(VALID + BAD_DEBUG_INFO)).isFalse();
    assertThat(encoders.accepts(UNVERIFIABLE + DEBUG_VERSION)).isFalse();
    assertThat(encoders.accepts(VALID)).isTrue();
  }

  @Test
  void toleratesTheLossOfDebugInfoThatTheOriginalLosesToo() throws InterruptedException {
    IrEncoders encoders = new IrEncoders(llvm, host.runner(), true);
    encoders.learnFrom(BAD_DEBUG_INFO);

    assertThat(encoders.accepts(VALID + BAD_DEBUG_INFO)).isTrue();
  }

  @Test
  void withoutVerifyingTakesWhatParses() throws InterruptedException {
    IrEncoders encoders = new IrEncoders(llvm, host.runner(), false);
    assertThat(encoders.accepts(UNVERIFIABLE)).isTrue();
    assertThat(encoders.accepts("define")).isFalse();
  }

  @Test
  void findsTheLlvmOfAToolInItsBuildTreeAndThroughAWrapper(@TempDir Path build) throws Exception {
    Path tool = program(build.resolve("bin/tool"), "llvm-spirv-15");
    assertThat(finder.assemblerFor(tool)).contains(llvm.assembler());

    Path own = program(build.resolve("third_party/llvm/bin/llvm-as"), "llvm-as-15");
    assertThat(finder.assemblerFor(tool)).contains(own);
    IrEncoders withNoLibrary = new IrEncoders(new Llvm(own), host.runner(), true);
    assertThat(withNoLibrary.accepts(VALID)).isTrue();
    assertThat(withNoLibrary.accepts(UNVERIFIABLE)).isFalse();
  }

  private static Path program(Path path, String wrapped) throws IOException {
    Files.createDirectories(path.getParent());
    Files.writeString(path, "#!/bin/sh\nexec " + wrapped + " \"$@\"\n");
    assertThat(path.toFile().setExecutable(true)).isTrue();
    return path;
  }
}
