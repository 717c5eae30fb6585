package reduce.oracles.spi;

import java.util.List;
import java.util.Optional;

/**
 * All that is known about one compiler or checker. Any command can be reduced without this; it lets
 * a tool be found unasked, and gives reports their tracker, workarounds and regression test. The
 * built-in tools implement it just as a plug-in does, and only {@link #name} has no default.
 *
 * <p>Plug-ins are found by {@link java.util.ServiceLoader}.
 */
public interface Tool {
  /** How likely it is that an input which came with no command was meant for a tool. */
  enum Fit {
    /** The report or the comments speak of the tool. */
    NAMED,
    /** The input names the tool's target. */
    MEANT,
    /** The tool should take it. */
    POSSIBLE,
    /** A failure may well be the input's fault, so it is offered and not taken unasked. */
    DOUBTFUL,
    /** It fails on much that is sound, so it is tried only if it is named, or for a regex. */
    ON_REQUEST
  }

  /** The program's name with no version: {@code llc} stands for {@code llc-19} too. */
  String name();

  /** The other names under which the same program runs. */
  default List<String> aliases() {
    return List.of();
  }

  /** Where the tool's bugs are reported. Tools with one tracker are taken to be built together. */
  default Optional<String> tracker() {
    return Optional.empty();
  }

  /** The Debian package that has it. */
  default Optional<String> debianPackage() {
    return Optional.empty();
  }

  /**
   * Whether it only checks or assembles a module, so that its errors are the fault of what wrote
   * that.
   */
  default boolean isValidator() {
    return false;
  }

  /**
   * Command lines that are worth trying on an input, the likeliest first.
   *
   * @param program the name that one installed build of the tool has on {@code PATH}
   * @return shell commands with {@code @@} for the input; empty if the tool cannot read it
   */
  default List<String> commands(String program, Sample input) {
    return List.of();
  }

  /** How well an input suits it. SPIR-V goes to the validator before any other tool. */
  default Fit fit(Sample input) {
    return input.format() == Sample.Format.SPIRV && !isValidator() ? Fit.POSSIBLE : Fit.MEANT;
  }

  /** The flags without which a failure on some code is the user's mistake. */
  default List<String> flagsNeededBy(String code) {
    return List.of();
  }

  /** Whether a module has marks that only this tool's own passes leave. */
  default boolean isAuthorOf(String code) {
    return false;
  }

  /** Whether the tool reads source as a C compiler does, with {@code -I}. */
  default boolean compilesSource() {
    return false;
  }

  /** Whether it takes the flags of clang's driver, such as {@code -E} and {@code -###}. */
  default boolean isClangDriver(List<String> arguments) {
    return false;
  }

  /** The target for which clang reads a source as this tool does. */
  default String sourceTarget(List<String> arguments) {
    return "spir64";
  }

  /** Whether it reads IR as text, and not only as bitcode. */
  default boolean readsIrText() {
    return false;
  }

  /** Whether it refuses IR that has no target triple, or then takes that of its own machine. */
  default boolean needsTriple(List<String> arguments) {
    return false;
  }

  /** Whether it has no linker, so that an input must define all that it uses, except builtins. */
  default boolean needsDefinitions() {
    return false;
  }

  /** Whether its output cannot be valid unless its IR has a kernel. */
  default boolean needsKernel(List<String> arguments) {
    return false;
  }

  /** The flags with which spirv-val must accept the SPIR-V that a run writes. */
  default List<String> validatorFlags(List<String> arguments) {
    return List.of();
  }

  /** Reads a failure in a shape of the tool's own. The common shapes are known already. */
  default Optional<Complaint> recognise(String output) {
    return Optional.empty();
  }

  /** Singles out the pass in which a run of the tool fails, so that it can be reduced alone. */
  default Optional<Isolation> isolate(FailedStage stage) throws InterruptedException {
    return Optional.empty();
  }

  /** The passes of a run, if the tool can run a part of them, to find one that miscompiles. */
  default Optional<PassList> passList(List<String> arguments) {
    return Optional.empty();
  }

  /** How to steer LLVM's optimiser inside the tool, if it runs that. */
  default Optional<Optimiser> optimiser(List<String> arguments) {
    return Optional.empty();
  }

  /**
   * Changes to its flags that may avoid a failure of this tool or of a later one, and still do the
   * user's job. Leaving out an {@link #isOptional optional} flag is tried besides.
   *
   * @param output what it printed if it is the one that failed, and otherwise empty
   * @param passes those that the report blames
   */
  default List<Workaround> workarounds(
      String program, List<String> arguments, String output, List<String> passes) {
    return Workaround.lowerLevels(arguments, false);
  }

  /** Whether a flag only tunes the output, so that the user's job is still done without it. */
  default boolean isOptional(String flag) {
    return flag.matches("-O.+|-g(?:\\d|line.*|dwarf.*)?");
  }

  /** The pass that a run consists of, if it has only one. */
  default Optional<String> onlyPass(List<String> arguments) {
    return Optional.empty();
  }

  /**
   * Whether a regression test needs one of the user's flags, although the failure comes without it.
   * A fixed tool gets further, and must then accept all of the code.
   *
   * @param arguments those that the test has so far
   * @param code the test's text
   */
  default boolean needs(String flag, List<String> arguments, String code) {
    return flag.matches("--?(?:m?arch|mcpu|mattr|m?triple|target|target-env)(?:=.*)?");
  }

  /** A name for the work of one run. Runs that do the same work take the same enabling flags. */
  default String job(List<String> arguments) {
    return name();
  }

  /** The flag that names the file to write. */
  default String outputFlag(List<String> arguments) {
    return "-o";
  }

  /** The suffix of the file that it writes, if a test must name that file. */
  default Optional<String> outputSuffix(List<String> arguments) {
    return Optional.empty();
  }

  /** What the tool's own tests write for the program, if that is not its plain name. */
  default Optional<String> litProgram(String program, List<String> arguments) {
    return Optional.empty();
  }

  /**
   * The {@code RUN:} lines that the tool's own tests would have for a step.
   *
   * @param step a run of the tool, with lit's {@code %s} and {@code %t} for its files
   * @param output the file that the step writes, if it names one
   */
  default List<String> litSteps(String step, Optional<String> output) {
    return List.of(step);
  }

  /**
   * The suffixes of the files that its test suite runs, with one for source first; empty for any.
   */
  default List<String> litSuffixes() {
    return List.of();
  }

  /** The flags that make it read source with a suffix as such, when the file has another. */
  default List<String> flagsForSuffix(String suffix) {
    return List.of();
  }

  /**
   * The features for the {@code REQUIRES:} line of a test in the tool's suite.
   *
   * @param words all those of the test's steps
   */
  default List<String> litFeatures(List<String> words, String code) {
    return List.of();
  }

  /** The directives by which a test looks at the tool's output. They hold of any right output. */
  default List<String> litChecks(LitOutput output) {
    return List.of();
  }
}
