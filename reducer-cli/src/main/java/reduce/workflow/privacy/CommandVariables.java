package reduce.workflow.privacy;

import static java.util.function.Predicate.not;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.shell.Command;
import reduce.shell.Stage;

/** The variables that a command sets, whose values may be secret. */
public final class CommandVariables {
  private static final Pattern IN_SHELL_TEXT = Pattern.compile("(?<![^\\s;&|(])[A-Za-z_]\\w*=\\S*");

  private CommandVariables() {}

  public static List<String> namesIn(Command command) {
    return command.stages().stream()
        .flatMap(
            stage ->
                stage.isShell()
                    ? IN_SHELL_TEXT.matcher(stage.words().get(2)).results().map(MatchResult::group)
                    : of(stage))
        .map(setting -> setting.substring(0, setting.indexOf('=')))
        .distinct()
        .toList();
  }

  /** A command without the variables that another does not set. */
  public static Command limitedTo(Command published, Command command) {
    List<String> needed = published.stages().stream().flatMap(CommandVariables::of).toList();
    return command.mapStages(
        stage -> {
          Predicate<String> stays = not(of(stage).filter(not(needed::contains)).toList()::contains);
          return stage
              .withEnvironment(stage.environment().stream().filter(stays).toList())
              .withWords(stage.words().stream().filter(stays).toList());
        });
  }

  private static Stream<String> of(Stage stage) {
    return Stream.concat(stage.environment().stream(), stage.settingsAfterEnv().stream());
  }
}
