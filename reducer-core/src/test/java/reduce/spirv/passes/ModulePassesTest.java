package reduce.spirv.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static reduce.spirv.passes.EditAssert.assertEdits;
import static reduce.spirv.passes.EditAssert.kernel;
import static reduce.spirv.passes.EditAssert.main;
import static reduce.spirv.passes.EditAssert.shader;

import org.junit.jupiter.api.Test;
import reduce.engine.Edit;
import reduce.engine.SyntaxException;
import reduce.spirv.text.Assembler;
import reduce.spirv.text.MessageReferences;

class ModulePassesTest {
  private static final String FRAGMENT =
      """
      OpCapability Shader
      OpCapability Float64
      OpCapability Int64
      OpExtension "SPV_KHR_storage_buffer_storage_class"
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %out
      OpExecutionMode %main OriginUpperLeft
      OpExecutionMode %main EarlyFragmentTests
      OpDecorate %out Location 0
      OpDecorate %out Invariant
      %void = OpTypeVoid
      %fn = OpTypeFunction %void
      %double = OpTypeFloat 64
      %ptr = OpTypePointer Output %double
      %out = OpVariable %ptr Output
      """
          + main("OpReturn");
  private static final String DEBUG =
      """
      OpCapability Kernel
      OpCapability Linkage
      %debug = OpExtInstImport "OpenCL.DebugInfo.100"
      OpMemoryModel Logical OpenCL
      %name = OpString "int"
      %file = OpString "kernel.cl"
      OpName %int "i"
      %void = OpTypeVoid
      %int = OpTypeInt 32 0
      %bits = OpConstant %int 32
      %source = OpExtInst %void %debug DebugSource %file
      %basic = OpExtInst %void %debug DebugTypeBasic %name %bits Signed
      %const = OpExtInst %void %debug DebugTypeQualifier %basic ConstType
      %type = OpExtInst %void %debug DebugTypeFunction None %const
      """;

  @Test
  void aVariableLeavesTheInterfaceWithOrWithoutItsDeclaration() {
    assertEdits(new DropUnused(new MessageReferences("")), FRAGMENT)
        .yieldExactly(
"""
- OpEntryPoint Fragment %main "main" %out
- OpDecorate %out Location 0
- OpDecorate %out Invariant
- %double = OpTypeFloat 64
- %ptr = OpTypePointer Output %double
- %out = OpVariable %ptr Output
+ OpEntryPoint Fragment %main "main"
""");
    assertEdits(new DropInterfaces(), FRAGMENT)
        .yieldExactly(
"""
- OpEntryPoint Fragment %main "main" %out
+ OpEntryPoint Fragment %main "main"
""");
  }

  @Test
  void anUnusedDeclarationGoesWithItsPartsOrAlone() {
    String vector = "%int = OpTypeInt 32 0\n%v2 = OpTypeVector %int 2\n" + main("OpReturn");
    assertEdits(new DropUnused(new MessageReferences("")), shader("", vector))
        .yieldExactly(
"""
- %int = OpTypeInt 32 0
- %v2 = OpTypeVector %int 2
""",
            "- %v2 = OpTypeVector %int 2");
  }

  @Test
  void whatVulkanRequiresOfAnInterfaceStays() {
    assertEdits(new DropAnnotations(), FRAGMENT)
        .yieldExactly("- OpExecutionMode %main EarlyFragmentTests", "- OpDecorate %out Invariant");
  }

  @Test
  void onlyUnneededFeaturesGo() {
    assertEdits(new DropFeatures(), FRAGMENT)
        .yieldExactly(
            "- OpCapability Int64", "- OpExtension \"SPV_KHR_storage_buffer_storage_class\"");
  }

  @Test
  void aNeededCapabilityOutlastsOneThatImpliesIt() {
    String implied = "OpCapability GenericPointer\n" + kernel("", main("OpReturn"));
    assertEdits(new DropFeatures(), implied).yieldExactly("- OpCapability GenericPointer");
  }

  @Test
  void aShaderWithNothingOfItsStageBecomesAVertexShader() {
    String compute = shader("OpExecutionMode %main LocalSize 8 1 1", main("OpReturn"));
    assertEdits(new PlainStage(), compute.replace("Vertex", "GLCompute"))
        .yieldExactly(
"""
- OpEntryPoint GLCompute %main "main"
- OpExecutionMode %main LocalSize 8 1 1
+ OpEntryPoint Vertex %main "main"
""");
    assertEdits(new PlainStage(), FRAGMENT).yieldNothing();
  }

  @Test
  void namesGoTogetherAndSoDoesADebugSet() {
    assertEdits(new DropDebugInfo(), DEBUG)
        .yieldExactly(
            "- OpName %int \"i\"",
"""
- %debug = OpExtInstImport "OpenCL.DebugInfo.100"
- %name = OpString "int"
- %file = OpString "kernel.cl"
- OpName %int "i"
- %void = OpTypeVoid
- %int = OpTypeInt 32 0
- %bits = OpConstant %int 32
- %source = OpExtInst %void %debug DebugSource %file
- %basic = OpExtInst %void %debug DebugTypeBasic %name %bits Signed
- %const = OpExtInst %void %debug DebugTypeQualifier %basic ConstType
- %type = OpExtInst %void %debug DebugTypeFunction None %const
""");
  }

  @Test
  void derivedDebugTypesAreSkippedAndStringsShared() {
    assertEdits(new ShrinkDebugInfo(), DEBUG)
        .yieldExactly(
"""
- %const = OpExtInst %void %debug DebugTypeQualifier %basic ConstType
- %type = OpExtInst %void %debug DebugTypeFunction None %const
+ %type = OpExtInst %void %debug DebugTypeFunction None %basic
""",
"""
- %file = OpString "kernel.cl"
- %source = OpExtInst %void %debug DebugSource %file
+ %source = OpExtInst %void %debug DebugSource %name
""");
  }

  @Test
  void stringsShrinkToOneWord() {
    assertEdits(new ShortenStrings(), DEBUG)
        .yieldExactly(
"""
- %file = OpString "kernel.cl"
+ %file = OpString "a"
""");
  }

  @Test
  void idsAreNotRenumberedPastAWordThatMayBeOne() throws SyntaxException {
    String text = "; Generator: 0x00080001\n; Bound: 10\n%9 = OpTypeVoid\n!0x0002fff0 ";

    assertThat(new MatchAssembler().edits(Assembler.parse(text + "!77")).map(Edit::node))
        .containsExactly("ids", "generator");
    assertThat(new MatchAssembler().edits(Assembler.parse(text + "!9")).map(Edit::node))
        .containsExactly("generator");
  }
}
