package reduce.workflow.anonymise;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.oracles.process.TestCase;
import reduce.oracles.process.TestFile;
import reduce.shell.Command;

/**
 * A result on its way to being published.
 *
 * @param searched the test case as the search left it
 * @param reduced the other files that have been reduced
 * @param unreduced those that have not, or not yet
 * @param withheld the user's files whose places those two lists have taken
 * @param renaming the changes so far, for any command that the user gave
 * @param rewording the same, for a message of the tool's
 */
record CaseDraft(
    TestCase searched,
    ReducedFile input,
    List<ReducedFile> reduced,
    List<TestFile> unreduced,
    List<String> withheld,
    UnaryOperator<Command> renaming,
    UnaryOperator<String> rewording) {
  static CaseDraft of(TestCase searched, ReducedFile input) {
    return new CaseDraft(
        searched, input, List.of(), List.of(), List.of(), command -> command, text -> text);
  }

  TestCase testCase() {
    Stream<TestFile> local =
        searched.others().stream().filter(file -> !withheld.contains(file.name()));
    List<TestFile> others = Stream.concat(local, files()).toList();
    // Under its old name, a script must not find the unreduced input.
    List<String> absent =
        Stream.concat(withheld.stream(), Stream.of(searched.input().name())).toList();
    return new TestCase(
        searched.command(), input.file(), others, absent, !withheld.isEmpty(), renaming);
  }

  /** The files besides the input that may be changed. */
  Stream<TestFile> files() {
    return Stream.concat(reduced.stream().map(ReducedFile::file), unreduced.stream());
  }

  Stream<ReducedFile> texts() {
    return Stream.concat(Stream.of(input), reduced.stream());
  }

  CaseDraft withInput(ReducedFile other) {
    return new CaseDraft(searched, other, reduced, unreduced, withheld, renaming, rewording);
  }

  CaseDraft withFiles(List<ReducedFile> otherReduced, List<TestFile> otherUnreduced) {
    return new CaseDraft(
        searched, input, otherReduced, otherUnreduced, withheld, renaming, rewording);
  }

  CaseDraft without(Predicate<String> isDropped) {
    return withFiles(
        reduced, unreduced.stream().filter(file -> !isDropped.test(file.name())).toList());
  }

  /** The same draft, with a file in the place of the unreduced one of its name. */
  CaseDraft with(ReducedFile file) {
    CaseDraft rest = without(file.name()::equals);
    return rest.withFiles(
        Stream.concat(reduced.stream(), Stream.of(file)).toList(), rest.unreduced);
  }

  CaseDraft withholding(Collection<String> paths) {
    List<String> all = Stream.concat(withheld.stream(), paths.stream()).toList();
    return new CaseDraft(searched, input, reduced, unreduced, all, renaming, rewording);
  }

  CaseDraft inCommands(UnaryOperator<Command> change) {
    UnaryOperator<Command> both = command -> change.apply(renaming.apply(command));
    return new CaseDraft(searched, input, reduced, unreduced, withheld, both, rewording);
  }

  CaseDraft inMessages(UnaryOperator<String> change) {
    UnaryOperator<String> both = text -> change.apply(rewording.apply(text));
    return new CaseDraft(searched, input, reduced, unreduced, withheld, renaming, both);
  }
}
