package reduce.oracles.reference;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Builds;
import reduce.oracles.llvm.LlvmFinder;
import reduce.shell.Command;
import reduce.shell.Stage;

/** The programs that make up the reference, and the commands that run them. */
public record ReferenceTools(Path clang, Path assembler, Path oclgrind) {
  /** The file that {@link #compile} writes. */
  public static final String IR = "reference.ll";

  /** The file that {@link #preprocess} writes. */
  public static final String FLAT = "reference.cl";

  private static final String FAST = "-cl-fast-relaxed-math";
  private static final int OLDEST_CLANG = 14;

  /** No run detects unsequenced changes. An inline function gets a body, as in Oclgrind itself. */
  private static final String FLAGS =
      "-S -emit-llvm -cl-kernel-arg-info -ffp-contract=off -fgnu89-inline -fno-caret-diagnostics"
          + " -Wuninitialized -Wzero-length-array -Werror=unsequenced -o "
          + IR;

  /**
   * Oclgrind's check for uninitialised values breaks on a builtin that writes through a pointer.
   */
  public static final List<String> WITHOUT_POINTER_BUILTINS =
      Stream.of(
              "sincos(x,p)=({ VALUE *(p) = cos(v_); sin(v_); })",
              "modf(x,p)=({ VALUE *(p) = trunc(v_); copysign(isinf(v_) ? 0 : v_ - trunc(v_), v_); })",
              "fract(x,p)=({ VALUE *(p) = floor(v_); isinf(v_) ? 0 : isnan(v_) ? v_"
                  + " : fmin(v_ - floor(v_), nextafter((__typeof__(v_))1, (__typeof__(v_))0)); })")
          .map(macro -> "-D" + macro.replace("VALUE", "__typeof__(+(x)) v_ = (x);"))
          .toList();

  /**
   * Finds them. Oclgrind reads the bitcode of any LLVM up to its own, so the oldest clang is taken.
   *
   * @throws UserError if one is missing
   */
  public static ReferenceTools in(Builds builds) {
    Path oclgrind =
        builds
            .programs()
            .find("oclgrind-kernel")
            .orElseThrow(() -> missing("Oclgrind", "oclgrind"));
    Path clang =
        builds.of("clang").stream()
            .filter(build -> builds.llvmOf(build).orElse(0) >= OLDEST_CLANG)
            .min(Comparator.comparingInt(build -> builds.llvmOf(build).orElse(0)))
            .orElseThrow(() -> missing("the clang of Oclgrind's LLVM", "clang-14"));
    int llvm = builds.llvmOf(clang).orElse(0);
    Path assembler =
        new LlvmFinder(builds)
            .assemblerFor(clang)
            .orElseThrow(() -> missing("llvm-as " + llvm, "llvm-" + llvm));
    return new ReferenceTools(clang, assembler, oclgrind);
  }

  static UserError missing(String what, String debianPackage) {
    return UserError.missingTool(
        "the reference needs %s; on Debian 12: sudo apt-get install %s"
            .formatted(what, debianPackage));
  }

  public Command compile(String source, List<String> options, Variant variant) {
    return clang(
        source, options, Stream.concat(variant.flags().stream(), Stream.of(FLAGS.split(" "))));
  }

  /** Expands the includes and macros of a source, but not those of OpenCL's own headers. */
  public Command preprocess(String source, List<String> options) {
    return clang(
        source, options, Stream.of("-E", "-fuse-line-directives", "-cl-no-stdinc", "-o", FLAT));
  }

  private Command clang(String source, List<String> options, Stream<String> action) {
    String language = "-target spir64 -x cl -cl-std=CL1.2 -D__OPENCL_VERSION__=120";
    return new Command(
        List.of(
            Stage.of(List.of(clang.toString()))
                .plus(List.of(language.split(" ")))
                .plus(options.contains(FAST) ? List.of("-D__FAST_RELAXED_MATH__") : List.of())
                .plus(languageOptions(options))
                .plus(action.toList())
                .plus(List.of(source))));
  }

  /** The options that say what a source means, as clang and every driver spell them. */
  public static List<String> languageOptions(List<String> options) {
    return options.stream()
        .map(option -> option.replaceFirst("^--?(?:cl-)?(?=std=|single-)", "-cl-"))
        .filter(option -> option.matches("(?s)-[DUI].+|-cl-std=.+|-cl-single-precision-constant"))
        .toList();
  }
}
