package reduce.workflow.kinds;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import reduce.oracles.UserError;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.spi.Sample;
import reduce.oracles.tools.LitSteps;
import reduce.shell.Command;

/**
 * A language that inputs come in, with all that the workflow needs to know of it. Nothing outside
 * its package names one of its suffixes.
 */
public interface InputKind {
  /** One word for the names of files, as in {@code repro-ir.sh}. */
  String name();

  /** What people call it. */
  String title();

  /** The suffixes of its text, with their dots and the usual one first. */
  List<String> suffixes();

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

  /** Whether its grammar is known, so that most of its candidates are well formed. */
  default boolean isParsed() {
    return true;
  }

  /** The name of a function that a result defines, and that every compiler must keep. */
  default Optional<LitSteps.Symbol> symbolIn(String text) {
    return Optional.empty();
  }

  /** The form that it has besides text. */
  default Optional<BinaryForm> binaryForm() {
    return Optional.empty();
  }

  /** Whether a file that starts so is in the binary form. */
  default boolean isBinary(byte[] start) {
    return binaryForm().filter(form -> form.isStartOfOne().test(start)).isPresent();
  }

  /** The suffix of a result's text, given that of the input. */
  default String resultSuffix(String suffix) {
    return takes(suffix) ? suffix : suffixes().get(0);
  }

  /** The label of a block of Markdown that shows a result. */
  default String markdownLabel(String suffix) {
    return "text";
  }

  /** What starts a comment. */
  default String comment() {
    return "//";
  }

  /** A bench with what tools need to read a candidate away from the input's own directory. */
  default TestRunner equip(TestRunner runner, Input input) {
    return runner;
  }

  /** What to say of an input for which no command is offered. */
  default UserError noToolFor(String name) {
    return UserError.missingTool(
        "no tool on PATH can read "
            + name
            + "; install llvm-spirv or clspv, or give the failing command with --command");
  }

  /**
   * Whether the input has an error under a run's flags, which the tool may have died before naming.
   */
  default boolean isFaultyIn(Trial trial, TestSetup setup) throws InterruptedException {
    return false;
  }

  /** The commands that are worth trying on an input that came with none. */
  default CommandSuggestions offers(TestSetup setup) throws InterruptedException {
    return CommandSuggestions.of(
        new Sample(Sample.Format.OTHER_TEXT, "", OptionalInt.empty()), setup.host().builds());
  }
}
