package reduce.oracles.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
  void theLibraryGivesTheModuleThatLlvmAsDoes() throws Exception {
    try (LlvmAssembler assembler = LlvmAssembler.of(llvm, host)) {
      byte[] served = served(assembler, VALID).bitcode().orElseThrow();
      byte[] exact = llvm.assemble(host.runner(), VALID, List.of()).bitcode().orElseThrow();

      assertThat(Bitcode.producer(served)).hasValue(15);
      assertThat(disassembled(served))
          .isEqualTo(disassembled(exact))
          .contains("source_filename = \"<stdin>\"");
    }
  }

  @Test
  void theLibraryRefusesWhatLlvmAsDoesAndComesBackAfterAnAbort() throws InterruptedException {
    try (LlvmAssembler assembler = LlvmAssembler.of(llvm, host)) {
      assertThat(served(assembler, "define").bitcode()).isEmpty();
      assertThat(served(assembler, UNVERIFIABLE).bitcode()).isEmpty();
      assertThat(served(assembler, VALID + BAD_DEBUG_INFO).lostDebugInfo()).isTrue();
      assertThat(assembler.assemble(UNVERIFIABLE + DEBUG_VERSION).bitcode()).isEmpty();
      assertThat(served(assembler, VALID).bitcode()).isPresent();
    }
  }

  @Test
  void reductionsShareAServerUntilTheLastOneEnds() throws InterruptedException {
    LlvmAssembler first = LlvmAssembler.of(llvm, host);
    try (LlvmAssembler second = LlvmAssembler.of(llvm, host)) {
      assertThat(second).isSameAs(first);
      first.close();
      assertThat(served(second, VALID).bitcode()).isPresent();
    }
    assertThat(first.ask(VALID)).isEmpty();
  }

  private static Assembly served(LlvmAssembler assembler, String text) throws InterruptedException {
    for (int wait = 0; wait < 1000; wait++) {
      Optional<Assembly> answer = assembler.ask(text);
      if (answer.isPresent()) {
        return answer.get();
      }
      Thread.sleep(50);
    }
    throw new AssertionError("the server never got ready");
  }

  @Test
  void refusesWhatIsMalformed() throws InterruptedException {
    try (IrEncoders encoders = IrEncoders.start(llvm, host, true)) {
      assertThat(encoders.accepts("define")).isFalse();
      assertThat(encoders.accepts(UNVERIFIABLE)).isFalse();
      assertThat(encoders.accepts(VALID + BAD_DEBUG_INFO)).isFalse();
      assertThat(encoders.accepts(UNVERIFIABLE + DEBUG_VERSION)).isFalse();
      assertThat(encoders.accepts(VALID)).isTrue();
    }
  }

  @Test
  void toleratesTheLossOfDebugInfoThatTheOriginalLosesToo() throws InterruptedException {
    try (IrEncoders encoders = IrEncoders.start(llvm, host, true)) {
      encoders.learnFrom(BAD_DEBUG_INFO);

      assertThat(encoders.accepts(VALID + BAD_DEBUG_INFO)).isTrue();
    }
  }

  @Test
  void withoutVerifyingTakesWhatParses() throws InterruptedException {
    try (IrEncoders encoders = IrEncoders.start(llvm, host, false)) {
      assertThat(encoders.accepts(UNVERIFIABLE)).isTrue();
      assertThat(encoders.accepts("define")).isFalse();
    }
  }

  @Test
  void findsTheLlvmOfAToolInItsBuildTreeAndThroughAWrapper(@TempDir Path build) throws Exception {
    Path tool = program(build.resolve("bin/tool"), "llvm-spirv-15");
    assertThat(finder.assemblerFor(tool)).contains(llvm.assembler());

    Path own = program(build.resolve("third_party/llvm/bin/llvm-as"), "llvm-as-15");
    assertThat(finder.assemblerFor(tool)).contains(own);
    try (IrEncoders withNoLibrary = IrEncoders.start(new Llvm(own), host, true)) {
      assertThat(withNoLibrary.accepts(VALID)).isTrue();
      assertThat(withNoLibrary.accepts(UNVERIFIABLE)).isFalse();
    }
  }

  private static Path program(Path path, String wrapped) throws IOException {
    Files.createDirectories(path.getParent());
    Files.writeString(path, "#!/bin/sh\nexec " + wrapped + " \"$@\"\n");
    assertThat(path.toFile().setExecutable(true)).isTrue();
    return path;
  }

  private String disassembled(byte[] bitcode) throws InterruptedException {
    return new String(
        llvm.disassemble(host.runner(), bitcode, List.of()).product().orElseThrow(), UTF_8);
  }
}
