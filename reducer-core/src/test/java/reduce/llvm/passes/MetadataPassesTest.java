package reduce.llvm.passes;

import static java.util.stream.Collectors.joining;
import static reduce.llvm.passes.EditAssert.assertEdits;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MetadataPassesTest {
  private static final String UNIT =
      """
      !llvm.dbg.cu = !{!0}
      !llvm.module.flags = !{!2}
      !0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1%s)
      !1 = !DIFile(filename: "a", directory: "")
      !2 = !{i32 2, !"Debug Info Version", i32 3}
      """;

  private static final String DESCRIBED =
      """
      define void @f(i8 %a) !dbg !3 {
        #dbg_value(i8 %a, !6, !DIExpression(DW_OP_constu, 1, DW_OP_plus), !7)
        ret void, !dbg !7
      }
      """
          + UNIT.formatted("")
          + """
      !3 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0)
      !4 = !DIBasicType(name: "char")
      !5 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
      !6 = !DILocalVariable(scope: !3, type: !5)
      !7 = !DILocation(scope: !3)
      """;

  private static String retaining(String nodes) {
    return UNIT.formatted(", retainedTypes: !8") + nodes;
  }

  @Test
  void allDebugInfoGoesAtOnce() {
    assertEdits(new DropDebugInfo(), DESCRIBED)
        .yieldExactly(
            """
        define void @f(i8 %a) {
          ret void
        }
        !llvm.module.flags = !{!2}
        !2 = !{i32 2, !"Debug Info Version", i32 3}
        """);
  }

  @Test
  void orThatOfOneFunction() {
    assertEdits(new DropDebugInfoSingly(), DESCRIBED)
        .include("define void @f(i8 %a) { ret void }\n" + UNIT.formatted(""));
  }

  @Test
  void typesHangOnTheCompileUnitWithNoCode() {
    assertEdits(new RetainDebugTypes(), DESCRIBED)
        .yieldExactly(
            retaining(
                """
        !4 = !DIBasicType(name: "char")
        !5 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !4)
        !8 = !{!4, !5}
        """));
  }

  @Test
  void anExpressionLosesAnOperationWithItsArguments() {
    assertEdits(new ShortenExpressions(), DESCRIBED)
        .include(DESCRIBED.replace("DW_OP_constu, 1, DW_OP_plus", "DW_OP_plus"))
        .include(DESCRIBED.replace("DW_OP_constu, 1, DW_OP_plus", ""));
  }

  @Test
  void aFieldGoesUnlessItIsRequired() {
    assertEdits(
            new DropMetadataFields(),
            retaining(
                """
        !8 = !{!9}
        !9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
        """))
        .yieldExactly(
            UNIT.formatted(""),
            retaining(
                """
        !8 = !{!9}
        !9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
        """),
            retaining(
                """
        !8 = !{!9}
        !9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9)
        """));
  }

  @Test
  void aNodeIsSkipped() {
    assertEdits(
            new SkipMetadata(),
            retaining(
                """
        !8 = !{!9}
        !9 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !10)
        !10 = !DIBasicType()
        """))
        .yieldExactly(
            retaining(
                """
        !8 = !{!10}
        !10 = !DIBasicType()
        """));
  }

  @Test
  void aLoopLosesAPropertyButNotItsCycle() {
    String loop =
        """
        define void @f() {
          br label %a
        a:
          br label %a, !llvm.loop !0
        }
        """;
    assertEdits(new DropMetadataElements(), loop + "!0 = distinct !{!0, !1} !1 = !{}")
        .yieldExactly(loop + "!0 = distinct !{!0}");
  }

  @Test
  void aStringIsCutToALetter() {
    assertEdits(new ShortenStrings(), "!list = !{!0} !0 = !{!\"a long name\"}")
        .yieldExactly("!list = !{!0} !0 = !{!\"a\"}");
  }

  @Test
  void inlinedScopesGiveWayToTheFunctionsOwn() {
    String inlined =
        DESCRIBED
            .replace("(scope: !3, type", "(scope: !8, type")
            .replace(
                "!DILocation(scope: !3)",
                """
        !DILocation(scope: !8, inlinedAt: !9)
        !8 = distinct !DISubprogram(spFlags: DISPFlagDefinition, unit: !0)
        !9 = !DILocation(scope: !3)
        """);
    assertEdits(new MergeScopes(), inlined).yieldExactly(DESCRIBED);
  }

  @Test
  void onlyALargeGraphIsPrunedFromItsRoots() {
    String chain =
        IntStream.range(0, 600)
            .mapToObj(n -> "!" + n + " = !{!" + (n + 1) + "} ")
            .collect(joining());

    assertEdits(new PruneMetadata(), "!list = !{!0} " + chain + "!600 = !{}")
        .include("!list = !{!0} !0 = !{}");
    assertEdits(new PruneMetadata(), "!list = !{!0} !0 = !{}").yieldNothing();
  }

  @Test
  void aTypedefKeepsABaseTypeThoughThatMayBecomeBasic() {
    String typedef =
        retaining("!8 = !{!9} !9 = !DIDerivedType(tag: DW_TAG_typedef, baseType: !10) !10 = ");

    assertEdits(new DropMetadataFields(), typedef + "!DIBasicType()")
        .yieldExactly(UNIT.formatted(""));
    assertEdits(new SkipMetadata(), typedef + "!DISubroutineType(types: null)")
        .include(typedef + "!DIBasicType()");
  }

  @Test
  void anEmptyListBecomesNull() {
    assertEdits(
            new DropMetadataFields(),
            retaining("!8 = !{!9} !9 = !DISubroutineType(types: !10) !10 = !{}"))
        .include(retaining("!8 = !{!9} !9 = !DISubroutineType(types: null)"));
  }

  @Test
  void aLocationIsNoLongerInlinedThoughItsFunctionIsNotDescribed() {
    String plain = DESCRIBED.replace(" !dbg !3 {", " {");
    String inlined =
        plain.replace("(scope: !3)", "(scope: !3, inlinedAt: !9) !9 = !DILocation(scope: !3)");

    assertEdits(new MergeScopes(), inlined).yieldExactly(plain);
  }
}
