package reduce.oracles.failure;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the frames that may be to blame from those that every pass goes through. */
public final class FrameFilter {
  private static final Pattern ACCESSOR =
      Pattern.compile(
          "^(?:std::|__gnu_cxx::|decltype$|operator\\b|_*(?:GI_|libc_|int_(?:free|malloc)|(?:mem|str)(?:cpy|move|set|cmp|len))|malloc|c?free$"
              + "|llvm::(?:(?:dyn_)?cast|isa|Cast(?:Info|IsPossible)|detail::|Small|Array|Dense|AP|Value|User?::|\\w*Type::|Constant|IRBuilder|\\w*Inst(?:ruction)?::|PHINode"
              + "|(?:simple_)?ilist|iplist|simplify_type|function_ref|Pointer(?:IntPair|Union)|String(?:Ref|Map)|Twine|TypeSize|SymbolTableList"
              + "|(?:BasicBlock|Function|Module|Argument|CallBase|Global(?:Value|Variable|Object|Alias)|\\w*Operator|DataLayout|Attribute\\w*|MDNode|Metadata\\w*)::"
              + "|(?:Machine(?:Instr|Operand|RegisterInfo|BasicBlock)|SDNode|SDValue|LLT|EVT)::)"
              + "|spvtools::opt::(?:Instruction|Operand|analysis::DefUseManager)::|spvtools::utils::"
              + "|SPIRV::SPIRV(?:Map|Entry|Value|Type\\w*)::(?:get|is|has|r?map|r?find))");

  /** What runs passes, or checks up on them. */
  private static final Pattern DRIVER =
      Pattern.compile(
          "Pass ?Manager|Adaptor|^(?:main|_start|function|module|cgscc|loop|verify)$|Verifier|^Verify ");

  /** LLVM's library serves every tool, so a tool's own function or a pass says more. */
  private static final Pattern LIBRARY = Pattern.compile("^llvm::(?!SPIRV)");

  private FrameFilter() {}

  /** Whether a function is a small one of a library, such as a cast, that all code calls. */
  public static boolean isAccessor(String frame) {
    return ACCESSOR.matcher(frame).find();
  }

  static boolean mayBeBlamed(String frame) {
    return Frame.isName(frame) && !isAccessor(frame) && !DRIVER.matcher(frame).find();
  }

  static Optional<String> among(List<String> frames) {
    List<String> names = frames.stream().filter(FrameFilter::mayBeBlamed).toList();
    return names.stream()
        .filter(LIBRARY.asPredicate().negate())
        .findFirst()
        .or(() -> names.stream().findFirst());
  }
}
