package reduce.opencl.syntax;

import java.util.Set;
import java.util.regex.Pattern;

/** The words that OpenCL C and C++ for OpenCL reserve. */
public final class Keywords {
  private static final Set<String> ADDRESS_SPACES = words("global local constant private generic");
  private static final Set<String> ACCESS = words("read_only write_only read_write");
  private static final Set<String> OTHER_QUALIFIERS =
      words(
          """
          const volatile restrict __restrict__ static extern inline __inline__ register typedef
          kernel pipe __block __extension__ _Noreturn _Atomic constexpr explicit virtual friend
          mutable noexcept
          """);
  private static final Set<String> ATTRIBUTES =
      words("__attribute__ __attribute __declspec _Alignas alignas _Pragma __asm__ __asm asm");
  private static final Set<String> INTEGER_WORDS = words("signed unsigned char short int long");
  private static final Set<String> ACCESS_LABELS = words("public protected private");
  private static final Set<String> TAGS = words("struct union class enum");
  private static final Set<String> STATEMENTS =
      words("if else for while do switch case default break continue return goto");
  private static final Set<String> SCALARS =
      words(
          """
          bool _Bool char uchar short ushort int uint long ulong half float double signed unsigned
          size_t ptrdiff_t intptr_t uintptr_t _Float16
          """);
  private static final Set<String> NOT_IN_C =
      words("kernel pipe uchar ushort uint ulong half size_t ptrdiff_t intptr_t uintptr_t");
  private static final Pattern VECTOR =
      Pattern.compile("(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)");
  private static final Pattern OPAQUE =
      Pattern.compile(
          "image[123]d\\w*_t|(sampler|event|queue|clk_event|reserve_id|ndrange)_t"
              + "|atomic_(u?int|u?long|half|float|double|flag|u?intptr_t|size_t|ptrdiff_t)"
              + "|cl_mem_fence_flags|memory_order|memory_scope");

  private Keywords() {}

  /** A qualifier without its optional underscores: {@code global} for {@code __global}. */
  public static String plain(String word) {
    String rest = word.startsWith("__") ? word.substring(2) : word;
    return ADDRESS_SPACES.contains(rest) || ACCESS.contains(rest) || OTHER_QUALIFIERS.contains(rest)
        ? rest
        : word;
  }

  public static boolean isQualifier(String word) {
    return isAddressSpace(word) || isAccess(word) || OTHER_QUALIFIERS.contains(plain(word));
  }

  public static boolean isAddressSpace(String word) {
    return ADDRESS_SPACES.contains(plain(word));
  }

  static boolean isAccess(String word) {
    return ACCESS.contains(plain(word));
  }

  /** Whether the word, with the parentheses after it, annotates a declaration. */
  public static boolean isAttribute(String word) {
    return ATTRIBUTES.contains(word);
  }

  /** Whether the word can be one of several in a type's name, as in {@code unsigned long}. */
  public static boolean isIntegerWord(String word) {
    return INTEGER_WORDS.contains(word);
  }

  public static boolean isAccessLabel(String word) {
    return ACCESS_LABELS.contains(word);
  }

  public static boolean isTag(String word) {
    return TAGS.contains(word);
  }

  public static boolean isScalar(String word) {
    return SCALARS.contains(word);
  }

  public static boolean isVector(String word) {
    return !word.isEmpty()
        && Character.isDigit(word.charAt(word.length() - 1))
        && VECTOR.matcher(word).matches();
  }

  static boolean isOpaque(String word) {
    return word.indexOf('_') > 0 && OPAQUE.matcher(word).matches();
  }

  public static boolean isType(String word) {
    return isScalar(word)
        || word.equals("void")
        || word.equals("auto")
        || isVector(word)
        || isOpaque(word);
  }

  /** Whether a word of OpenCL's is an ordinary name in C. */
  static boolean isOpenClOnly(String word) {
    return isAddressSpace(word)
        || isAccess(word)
        || isVector(word)
        || isOpaque(word)
        || NOT_IN_C.contains(plain(word));
  }

  public static boolean isReserved(String word) {
    return STATEMENTS.contains(word)
        || isQualifier(word)
        || isTag(word)
        || isAttribute(word)
        || isType(word);
  }

  public static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
