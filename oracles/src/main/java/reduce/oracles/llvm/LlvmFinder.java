package reduce.oracles.llvm;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Builds;
import reduce.oracles.process.Programs;

/** Finds the llvm-as and llvm-dis that go with a tool. */
public record LlvmFinder(Builds builds) {
  /** Where a tool built from source has them, seen from its own directory. */
  private static final List<String> BUILD_TREE =
      List.of(".", "../third_party/llvm/bin", "../../bin", "../../../bin", "../../../../bin");

  private static final Pattern ASSEMBLER = Pattern.compile("llvm-as(-\\d+(\\.\\d+)?)?");

  /** The llvm-as of a program's own LLVM: beside it, in its build tree, or on {@code PATH}. */
  public Optional<Path> assemblerFor(Path program) {
    OptionalInt major = builds.llvmOf(program);
    if (major.isEmpty()) {
      return Optional.empty();
    }
    Optional<Path> common = ofVersion(major.getAsInt()).map(Llvm::assembler);
    Path directory = Programs.real(program).resolveSibling(".");
    for (String relative : BUILD_TREE) {
      Path near = directory.resolve(relative).resolve("llvm-as").normalize();
      boolean isOwn =
          Files.isExecutable(near)
              && !common.map(Programs::real).equals(Optional.of(Programs.real(near)));
      if (isOwn && builds.llvmOf(near).equals(major)) {
        return Optional.of(near);
      }
    }
    return common;
  }

  /**
   * The LLVM in the directory that the user has named.
   *
   * @throws UserError if it has no llvm-as
   */
  public static Llvm in(Path directory) {
    return Stream.ofNullable(directory.toFile().list())
        .flatMap(Stream::of)
        .filter(ASSEMBLER.asMatchPredicate())
        .sorted()
        .findFirst()
        .map(name -> new Llvm(directory.resolve(name).toAbsolutePath()))
        .orElseThrow(
            () -> UserError.missingTool("--llvm-bin: there is no llvm-as in " + directory));
  }

  public Optional<Llvm> ofVersion(int major) {
    return builds
        .programs()
        .find("llvm-as-" + major)
        .or(() -> Programs.findIn(List.of(Path.of("/usr/lib/llvm-" + major + "/bin")), "llvm-as"))
        .or(
            () ->
                builds
                    .programs()
                    .find("llvm-as")
                    .filter(plain -> builds.llvmOf(plain).orElse(0) == major))
        .map(Llvm::new);
  }

  /** Every LLVM on {@code PATH} from one major version on, the oldest first. */
  public List<Llvm> from(int major) {
    TreeMap<Integer, Llvm> byVersion = new TreeMap<>();
    builds
        .programs()
        .matching(ASSEMBLER)
        .forEach(
            assembler -> byVersion.put(builds.llvmOf(assembler).orElse(0), new Llvm(assembler)));
    return List.copyOf(byVersion.tailMap(major).values());
  }
}
