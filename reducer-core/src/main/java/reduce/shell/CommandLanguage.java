package reduce.shell;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;

/** Shrinks a command by its flags, its {@code NAME=value} prefixes and its lists and pipelines. */
public final class CommandLanguage implements Language<Command, CommandLanguage.Drop> {
  private static final int WHOLE = -1;

  /** Leaves out a flag, or one element of its list. */
  public static final class Drop {
    private final Flag flag;
    private final int element;

    private Drop(Flag flag, int element) {
      this.flag = flag;
      this.element = element;
    }
  }

  private static final class DropFlags implements Pass<Command, Drop> {
    @Override
    public Stream<Edit<Drop>> edits(Command command) {
      List<Flag> flags = Flag.allOf(command);
      double risk = Math.min(1, 2.0 / flags.size());
      return flags.stream()
          .map(
              flag ->
                  new Edit<>(
                      flag.invocation() + " " + nameOf(flag), "", risk, new Drop(flag, WHOLE)));
    }

    private static String nameOf(Flag flag) {
      return !flag.parts().isEmpty() ? flag.listPrefix() : String.join(" ", flag.words());
    }
  }

  private static final class DropListElements implements Pass<Command, Drop> {
    @Override
    public Stream<Edit<Drop>> edits(Command command) {
      return Flag.allOf(command).stream().flatMap(DropListElements::editsOf);
    }

    private static Stream<Edit<Drop>> editsOf(Flag flag) {
      List<ListValue.Element> parts = flag.parts();
      String list = flag.invocation() + " " + flag.listPrefix();
      Map<String, Integer> seen = new HashMap<>();
      List<Edit<Drop>> edits = new ArrayList<>();
      for (ListValue.Element part : parts) {
        // A pipeline may run one pass many times.
        String node = list + part.name() + "'".repeat(seen.merge(part.name(), 1, Integer::sum) - 1);
        edits.add(
            new Edit<>(node, "", Math.min(0.5, 1.0 / parts.size()), new Drop(flag, part.start())));
      }
      return edits.stream();
    }
  }

  /**
   * Lists each flag, and each part of a flag's list, under the words that the command has for it.
   */
  private static final class WithoutEach implements Pass<Command, Drop> {
    @Override
    public Stream<Edit<Drop>> edits(Command command) {
      return Flag.allOf(command).stream().filter(not(Flag::addsCode)).flatMap(WithoutEach::editsOf);
    }

    private static Stream<Edit<Drop>> editsOf(Flag flag) {
      Stream<Edit<Drop>> parts =
          flag.parts().stream()
              .map(
                  part ->
                      new Edit<>(
                          flag.listPrefix() + part.name(), "", 0.5, new Drop(flag, part.start())));
      String words = String.join(" ", flag.words());
      // The value of a variable may be private.
      String node = words.startsWith("-") ? words : words.substring(0, words.indexOf('='));
      return Stream.concat(parts, Stream.of(new Edit<>(node, "", 0.5, new Drop(flag, WHOLE))));
    }
  }

  @Override
  public List<Pass<Command, Drop>> variations() {
    return List.of(new WithoutEach());
  }

  /** The command without each of its flags in turn, but for those that add code. */
  public List<Command> withoutEachFlag(Command command) {
    return Flag.allOf(command).stream()
        .filter(flag -> !flag.addsCode())
        .flatMap(flag -> apply(command, List.of(new Drop(flag, WHOLE))).stream())
        .toList();
  }

  /** The words of each flag and variable that could be left out. */
  public List<List<String>> flagsOf(Command command) {
    return Flag.allOf(command).stream().map(Flag::words).toList();
  }

  /** The command without some of the flags that {@link #flagsOf} lists. */
  public Command without(Command command, Predicate<List<String>> isDropped) {
    List<Drop> drops =
        Flag.allOf(command).stream()
            .filter(flag -> isDropped.test(flag.words()))
            .map(flag -> new Drop(flag, WHOLE))
            .toList();
    return apply(command, drops).orElseThrow();
  }

  @Override
  public Command parse(String text) {
    return Command.parse(text);
  }

  @Override
  public String print(Command command) {
    return command.toString();
  }

  @Override
  public Size size(Command command) {
    String text = print(command);
    return new Size(text.split("[ ,;<(]", -1).length, 0, text.length());
  }

  @Override
  public List<Phase<Command, Drop>> plan() {
    return List.of(
        new Phase<>(
            Phase.Goal.MINIMISE,
            List.of(List.of(new DropFlags()), List.of(new DropListElements()))));
  }

  @Override
  public Optional<Command> apply(Command command, List<Drop> drops) {
    Map<Flag, Set<Integer>> dropped = new TreeMap<>(Comparator.comparingInt(Flag::start));
    drops.forEach(
        drop -> dropped.computeIfAbsent(drop.flag, flag -> new HashSet<>()).add(drop.element));
    TextEdits edits = new TextEdits();
    Set<Integer> gone = new HashSet<>();
    dropped.forEach((flag, elements) -> drop(flag, elements, edits, gone));
    return Optional.of(edits.applyTo(command));
  }

  private static void drop(Flag flag, Set<Integer> elements, TextEdits edits, Set<Integer> gone) {
    Optional<String> kept = flag.value().without(elements);
    if (!elements.contains(WHOLE) && kept.isPresent()) {
      edits.shorten(flag.places().get(flag.places().size() - 1), flag.listPrefix() + kept.get());
      return;
    }
    for (ShellWord word : flag.places()) {
      edits.delete(word.raw());
      edits.delete(flag.isSetting() ? word.after() : word.before());
    }
    gone.add(flag.start());
    Invocation owner = flag.owner();
    if (owner.isNested()
        && owner.program() == owner.words().size()
        && owner.settings().stream().map(ShellWord::start).allMatch(gone::contains)) {
      // The shell allows no empty command, and a bare export prints the whole environment.
      ShellWord first =
          owner.words().stream()
              .filter(word -> word.text().matches("(?s)export|declare|local|readonly|\\w+=.*"))
              .findFirst()
              .orElseThrow();
      edits.replace(first.raw(), first.raw().size(), ":");
    }
  }
}
