package reduce.spirv;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.SyntaxException;
import reduce.spirv.model.Header;

/** Reading and writing lose nothing, and agree with Khronos's tools. */
class RoundTripTest {
  private static final String KERNEL =
      """
      ; Version: 1.4
      OpCapability Kernel
      OpCapability Linkage
      OpMemoryModel Logical OpenCL
      """;

  @ParameterizedTest
  @EnumSource
  void aCompilersOutputPrintsBackByteForByte(Sample sample) throws SyntaxException {
    assertThat(SpirvFiles.assemble(sample.text())).isEqualTo(sample.binary());
  }

  @ParameterizedTest
  @EnumSource
  void spirvAsReadsOurTextAndWeReadThatOfSpirvDis(Sample sample) throws SyntaxException {
    String environment = "--target-env spv" + SpirvFiles.version(sample.text()).orElseThrow();
    String theirs = Tools.disassemble(sample.binary());

    assertThat(body(Tools.assemble(sample.text(), environment + " --preserve-numeric-ids")))
        .isEqualTo(body(sample.binary()));
    assertThat(SpirvFiles.assemble(theirs)).isEqualTo(Tools.assemble(theirs, environment));
  }

  @Test
  void aBigEndianModuleStaysBigEndian() throws SyntaxException {
    byte[] swapped = Sample.TRANSLATED.binary();
    IntBuffer words = ByteBuffer.wrap(swapped).asIntBuffer();
    IntStream.range(0, words.limit())
        .forEach(i -> words.put(i, Integer.reverseBytes(words.get(i))));
    String text = SpirvFiles.disassemble(swapped);

    assertThat(SpirvFiles.isBinary(swapped)).isTrue();
    assertThat(text.replace("; Byte order: big-endian\n", "")).isEqualTo(Sample.TRANSLATED.text());
    assertThat(SpirvFiles.assemble(text)).isEqualTo(swapped);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OpTypeInt 32 0 | 0 4294967295 0x10 010
          OpTypeInt 8 1  | -128 127 0xff !0x00000100
          OpTypeInt 64 1 | -9223372036854775808 5000000000
          OpTypeInt 64 0 | 18446744073709551615
          OpTypeFloat 16 | 0.1 -2 65504 0x1p-24 0x1p+16 -0x1.8p+16 -0.0
          OpTypeFloat 32 | 0.1 1e10 -3.40282347e+38 0x1p-149 0x1p+128 0x1.000002p+128 1
          OpTypeFloat 64 | 0.1 1e-300 0x1p-1074 -0x1p+1024 0x1.8p+1024
          """)
  void numbersKeepTheirBits(String type, String numbers) throws SyntaxException {
    StringBuilder text = new StringBuilder(KERNEL + "%t = " + type + "\n");
    for (String number : numbers.split(" ")) {
      text.append("%c").append(text.length()).append(" = OpConstant %t ").append(number + "\n");
    }
    assertAgreement(text.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OpSourceExtension \"a \\\"quote\\\", a \\\\, a ; and\r\n\u00c3\u00a9\u00ff\"",
        "%i = OpTypeInt 32 0 %p = OpTypePointer !0xffffffff %i",
        "%i = OpTypeInt 32 0 OpDecorate %i !0x7777 1 \"two\" %i",
        "%i = OpTypeInt 32 0 !0x0004fff0 %i %x 7 %y = OpCopyObject %i %x",
        "!0x0002001e %open !0x0001fff0",
        "!0x00050015 %surplus 32 0 9 %c = OpConstant %surplus !5",
        "!0x00020015 %short !0x00000000 !0x00010000",
        "!0x0003000b %set \"new\" %v = OpTypeVoid !0x0005000c %v %x %set 3",
        "%s = OpExtInstImport \"NonSemantic.New\" %v = OpTypeVoid %x = OpExtInst %v %s 7 %v",
        "%l = OpTypeInt 64 0 %c = OpSpecConstant %l 1 %d = OpSpecConstantOp %l IAdd %c %c",
        "%l = OpTypeInt 64 1 %c = OpUndef %l OpSwitch %c %a -1 %b 5000000000 %a",
        "OpStore %p %v Volatile|Aligned|Nontemporal 16 OpStore %p %v None"
      })
  void oddInstructionsSurviveBothAssemblers(String instructions) throws SyntaxException {
    assertAgreement(KERNEL + instructions);
  }

  private static void assertAgreement(String text) throws SyntaxException {
    byte[] binary = Tools.assemble(text, "--target-env spv1.4");
    SpirV language = new SpirV("");
    String printed = language.print(language.parse(text));

    assertThat(SpirvFiles.assemble(text)).isEqualTo(binary);
    assertThat(Tools.assemble(printed, "--target-env spv1.4")).as(printed).isEqualTo(binary);
    assertThat(SpirvFiles.assemble(SpirvFiles.disassemble(binary))).isEqualTo(binary);
  }

  private static byte[] body(byte[] binary) {
    return Arrays.copyOfRange(binary, 4 * Header.WORDS, binary.length);
  }
}
