package reduce.workflow.kinds;

import java.util.List;
import java.util.Optional;
import reduce.oracles.UserError;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Sample;
import reduce.shell.Command;
import reduce.words.SourceWords;
import reduce.words.Word;

/**
 * A language that inputs come in, with all that the workflow needs to know of it. Nothing outside
 * its package names one of its suffixes.
 */
public interface InputKind {
  KindNames names();

  default List<String> suffixes() {
    return names().suffixes();
  }

  /** Reads an input, for a command that is about to run on its candidates. */
  LoadedInput open(TestSetup setup, Command command) throws InterruptedException;

  /** The code in a file that is of this kind from its start; none for any other file. */
  default List<Excerpt> codeOfFile(String text, String suffix) {
    return suffixes().contains(suffix) ? List.of(new Excerpt(this, 1, text, suffix)) : List.of();
  }

  /** The code of this kind in a log, or in a block of Markdown that has a label. */
  default List<Excerpt> codeAmid(String text, String label) {
    return List.of();
  }

  /** Whether a text holds one module again and again, as the passes of a compiler left it. */
  default boolean isLogOfDumps(String text) {
    return false;
  }

  /** Whether a suffix is that of its text or of its binary form. */
  default boolean hasSuffix(String suffix) {
    return suffixes().contains(suffix)
        || binaryForm().map(BinaryForm::suffix).equals(Optional.of(suffix));
  }

  /** Whether its text may be saved under a suffix. */
  default boolean takes(String suffix) {
    return suffixes().contains(suffix);
  }

  /** The part of a file that a checker's output finds fault with; empty if that is not known. */
  default String partAtFault(byte[] file, String output) {
    return "";
  }

  /** The tool that a file says wrote it. */
  default Optional<String> writerOf(Input input) {
    return Optional.empty();
  }

  /** Whether such a file is compiled by itself, as a header is not. */
  default boolean standsAlone(String suffix) {
    return true;
  }

  /** The names, strings and comments of a text, in their order. */
  default List<Word> wordsIn(String text) {
    return SourceWords.inPlainText(text);
  }

  /** Whether its grammar is known, so that most of its candidates are well formed. */
  default boolean isParsed() {
    return true;
  }

  /** Whether it is always quicker to reduce the IR that a compiler makes of it. */
  default boolean isReducedAfterItsIr() {
    return !isParsed();
  }

  /** The name of a function that a result defines, and that every compiler must keep. */
  default Optional<LitOutput.Function> functionIn(String text) {
    return Optional.empty();
  }

  default Optional<BinaryForm> binaryForm() {
    return Optional.empty();
  }

  default boolean isBinary(byte[] start) {
    return binaryForm().filter(form -> form.isStartOfOne().test(start)).isPresent();
  }

  default String resultSuffix(String suffix) {
    return takes(suffix) ? suffix : suffixes().get(0);
  }

  default String markdownLabel(String suffix) {
    return "text";
  }

  /** A runner with what tools need to read a candidate away from the input's own directory. */
  default TestRunner equip(TestRunner runner, Input input) {
    return runner;
  }

  /** What to say of an input for which no command is offered. */
  default UserError noToolFor(String name) {
    return UserError.missingTool(
        "no tool on PATH can read %s; install llvm-spirv, clspv or spirv-tools, or give the failing command with --command"
            .formatted(name));
  }

  /** Whether the input has an error under a run's flags, which a crash may have hidden. */
  default boolean isFaultyIn(Trial trial, TestSetup setup) throws InterruptedException {
    return false;
  }

  /**
   * The input with each launch that is worth trying, for a command that compares what it computes.
   *
   * @throws UserError if it cannot be launched
   */
  default List<byte[]> launched(TestSetup setup, Command command) throws InterruptedException {
    throw UserError.badInput(
        "a wrong result can be reduced only in OpenCL C, and %s is %s"
            .formatted(setup.input().name(), names().title()));
  }

  /** A text without the launch that it may carry. */
  default String codeOf(String text) {
    return text;
  }

  /** The launch that a text carries, as a file of its own that names the code's file. */
  default Optional<String> launchOf(String text, String file) {
    return Optional.empty();
  }

  /** What the tools need to know to suggest commands for an input that came with none. */
  default InputProfile profile(TestSetup setup) throws InterruptedException {
    return InputProfile.of(Sample.Format.OTHER_TEXT, setup.input().text());
  }
}
