package reduce.spirv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reduce.engine.SyntaxException;

class SpirvFilesTest {
  private static final String WRONG_SUM =
      """
      ; Version: 1.0
      OpCapability Kernel
      OpCapability Linkage
      OpMemoryModel Logical OpenCL
      OpName %sum "the.sum"
      %void = OpTypeVoid
      %int = OpTypeInt 32 0
      %float = OpTypeFloat 32
      %one = OpConstant %int 1
      %half = OpConstant %float 0.5
      %fn = OpTypeFunction %void
      %f = OpFunction %void None %fn
      %entry = OpLabel
      %sum = OpIAdd %int %one %half
      OpReturn
      OpFunctionEnd
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0  | the file is empty
          12 | cut off in the header, after 12 of 20 bytes
          30 | cut off after 30 bytes, which is in the middle of a word
          44 | cut off after 44 bytes: the last instruction, OpMemoryModel, has 2 of its 3 words
          """)
  void aCutOffFileIsRefusedWithTheCause(int length, String cause) throws SyntaxException {
    byte[] cut = Arrays.copyOf(SpirvFiles.assemble(WRONG_SUM), length);

    assertThatThrownBy(() -> SpirvFiles.disassemble(cut)).hasMessageContaining(cause);
  }

  @Test
  void aForeignFileIsNoBinary() {
    byte[] bitcode = {'B', 'C', (byte) 0xC0, (byte) 0xDE};

    assertThat(SpirvFiles.isBinary(bitcode)).isFalse();
    assertThatThrownBy(() -> SpirvFiles.disassemble(bitcode)).hasMessageContaining("not a SPIR-V");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          OpFrobnicate                  | unknown opcode OpFrobnicate
          OpCapability Cheese           | Cheese is not in Capability
          OpCapability                  | OpCapability lacks an operand
          OpTypeVoid                    | OpTypeVoid needs a result id
          %r = OpReturn                 | OpReturn has no result
          %t = OpTypeInt 4294967296 0   | expected a number of 32 bits, but found 4294967296
          OpName %a "open               | a string has no closing quote
          OpName a "b"                  | expected an id, but found a
          define void @f()              | expected an instruction, but found define
          """)
  void badAssemblyIsRefusedWithItsLine(String line, String problem) {
    assertThatThrownBy(() -> SpirvFiles.assemble("OpSourceExtension \"two\nlines\"\n" + line))
        .isInstanceOf(SyntaxException.class)
        .hasMessage("line 3: " + problem);
  }

  @Test
  void aVersionIsStatedOnlyIfTheInputStatedIt() throws SyntaxException {
    SpirV language = new SpirV("");

    assertThat(SpirvFiles.version(language.print(language.parse(WRONG_SUM)))).contains("1.0");
    assertThat(SpirvFiles.version(language.print(language.parse("OpCapability Kernel")))).isEmpty();
  }
}
