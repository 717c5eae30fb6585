package reduce.oracles.tools;

import static java.util.function.Predicate.not;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import reduce.oracles.host.Toolbox;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.shell.Stage;
import reduce.words.Vocabulary;

/**
 * Gives a regression test back the flags that its code needs. A failure may come before it needs
 * them, and so they have been dropped.
 *
 * @param given the user's own command
 */
public record NeededFlags(Command given, String code, Toolbox toolbox) {
  /** Restores them from one stage on. The stages before that have succeeded without. */
  public Command restoredIn(Command shrunk, int first) {
    Command restored = shrunk;
    for (int index = first; index < shrunk.stages().size(); index++) {
      restored = restored.with(index, restoredIn(shrunk.stages().get(index)));
    }
    return restored;
  }

  /** A flag whose list has lost elements gets them back where it stands. */
  private Stage restoredIn(Stage stage) {
    Tool tool = toolbox.toolOf(stage.program());
    List<String> words = new ArrayList<>(stage.words());
    int added = 1;
    for (List<String> flag : givenFlagsOf(stage)) {
      String name = flag.get(0);
      int present = words.stream().map(NeededFlags::nameOf).toList().indexOf(nameOf(name));
      if (!tool.needs(name, stage.arguments(), code) || words.contains(name)) {
        continue;
      }
      if (present > 0 && name.contains(",")) {
        words.set(present, name);
      } else if (present < 0 || name.contains("spirv-ext")) {
        words.addAll(added, flag);
        added += flag.size();
      }
    }
    return stage.withWords(words);
  }

  /** The flags, with their values, of the user's first stage that does the same job. */
  private List<List<String>> givenFlagsOf(Stage stage) {
    List<String> arguments =
        given.stages().stream()
            .filter(own -> jobOf(own).equals(jobOf(stage)))
            .findFirst()
            .map(Stage::arguments)
            .orElse(List.of());
    return new CommandLanguage()
        .flagsOf(given).stream()
            .filter(
                flag -> Collections.indexOfSubList(arguments, flag) >= 0 && hasStandardValue(flag))
            .distinct()
            .toList();
  }

  /** The failure does not need these flags, so none with a word of the user's may be published. */
  private static boolean hasStandardValue(List<String> flag) {
    String value = String.join(" ", flag).replaceFirst("^[^ =]*", "");
    return Stream.of(value.split("[^\\w\\P{ASCII}]+"))
        .filter(not(String::isEmpty))
        .allMatch(Vocabulary::isStandard);
  }

  private String jobOf(Stage stage) {
    return toolbox.toolOf(stage.program()).job(stage.arguments());
  }

  private static String nameOf(String flag) {
    return flag.replaceFirst("^-+", "").replaceFirst("=.*", "");
  }
}
