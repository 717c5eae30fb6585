package reduce.oracles.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.oracles.host.Toolbox;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;

/** The flags that turn on what an input uses. A failure may come before it needs them. */
public final class EnablingFlags {
  private static final Set<String> WITH_VALUE =
      Set.of("--target-env", "-target", "--spirv-ext", "-spirv-ext", "-arch");

  private EnablingFlags() {}

  /** A command with those that the user's own gave the same tools. */
  public static Command restored(Command shrunk, Command given, Toolbox toolbox) {
    Command restored = shrunk;
    for (int index = 0; index < shrunk.stages().size(); index++) {
      Stage stage = shrunk.stages().get(index);
      Optional<Stage> own =
          given.stages().stream()
              .filter(other -> jobOf(other, toolbox).equals(jobOf(stage, toolbox)))
              .findFirst();
      if (own.isPresent()) {
        restored =
            restored.with(index, restored(stage, own.get(), toolbox.toolOf(stage.program())));
      }
    }
    return restored;
  }

  private static String jobOf(Stage stage, Toolbox toolbox) {
    return toolbox.toolOf(stage.program()).job(stage.arguments());
  }

  /** A flag whose list has lost elements gets them back where it stands. */
  private static Stage restored(Stage stage, Stage given, Tool tool) {
    List<String> words = new ArrayList<>(stage.words());
    List<String> arguments = given.arguments();
    for (int at = arguments.size() - 1; at >= 0; at--) {
      String flag = arguments.get(at);
      int present = words.stream().map(EnablingFlags::nameOf).toList().indexOf(nameOf(flag));
      if (!tool.enables(flag) || words.contains(flag)) {
        continue;
      }
      if (present > 0 && flag.contains(",")) {
        words.set(present, flag);
      } else if (present < 0 || flag.contains("spirv-ext")) {
        words.addAll(
            1,
            arguments.subList(
                at, Math.min(arguments.size(), at + (WITH_VALUE.contains(flag) ? 2 : 1))));
      }
    }
    return stage.withWords(words);
  }

  private static String nameOf(String flag) {
    return flag.replaceFirst("^-+", "").replaceFirst("=.*", "");
  }
}
