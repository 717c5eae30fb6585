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

  private static final int OLDEST_CLANG = 14;
  private static final String TRAPS =
      "signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,array-bounds";

  /** These are undefined, and no run detects them. */
  private static final List<String> ERRORS =
      List.of(
          "return-type", "unsequenced", "return-stack-address", "implicit-function-declaration");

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

  /** Compiles a source with clang's traps. Unoptimised, it hides no undefined behaviour. */
  public Command compile(String source, List<String> options, int addressBits) {
    Stream<String> flags =
        Stream.concat(
            Stream.of(
                    "-O0 -S -emit-llvm -gline-tables-only -cl-kernel-arg-info -ffp-contract=off",
                    "-Xclang -fsanitize=" + TRAPS + " -Xclang -fsanitize-trap=" + TRAPS,
                    "-Wuninitialized -Wzero-length-array -fno-caret-diagnostics -o " + IR)
                .flatMap(words -> Stream.of(words.split(" "))),
            ERRORS.stream().map(warning -> "-Werror=" + warning));
    return clang(source, options, addressBits, flags);
  }

  /** Compiles a source as an optimiser would, which may rely on the rules for aliasing. */
  public Command optimise(String source, List<String> options, boolean assumesNoAliasing) {
    String aliasing = assumesNoAliasing ? "-fstrict-aliasing" : "-fno-strict-aliasing";
    return clang(
        source,
        options,
        Long.SIZE,
        Stream.of(
            "-O1",
            aliasing,
            "-ffp-contract=off",
            "-S",
            "-emit-llvm",
            "-cl-kernel-arg-info",
            "-o",
            IR));
  }

  /** Expands the includes and macros of a source, but not those of OpenCL's own headers. */
  public Command preprocess(String source, List<String> options) {
    return clang(
        source,
        options,
        Long.SIZE,
        Stream.of("-E", "-fuse-line-directives", "-cl-no-stdinc", "-o", FLAT));
  }

  private Command clang(String source, List<String> options, int bits, Stream<String> action) {
    String target = bits == Long.SIZE ? "spir64" : "spir";
    Stream<String> start =
        Stream.of(clang.toString(), "-target", target, "-x", "cl", "-cl-std=CL1.2");
    return new Command(
        List.of(
            Stage.of(
                Stream.of(start, languageOptions(options).stream(), action, Stream.of(source))
                    .flatMap(words -> words)
                    .toList())));
  }

  /** The options that say what a source means, as clang and every driver spell them. */
  public static List<String> languageOptions(List<String> options) {
    return options.stream()
        .map(option -> option.replaceFirst("^--?(?:cl-)?(?=std=|single-)", "-cl-"))
        .filter(option -> option.matches("(?s)-[DUI].+|-cl-std=.+|-cl-single-precision-constant"))
        .toList();
  }
}
