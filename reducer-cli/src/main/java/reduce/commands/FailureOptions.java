package reduce.commands;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import reduce.oracles.UserError;
import reduce.oracles.judge.FailureSpec;
import reduce.shell.Command;

/** The options that say what the failure is. */
final class FailureOptions {
  @Option(
      names = "--command",
      paramLabel = "LINE",
      converter = Quantities.Line.class,
      description =
          "The failing command, with @@ or the input's name for the input. Stages may be joined by | and &&. Default: try the compilers on PATH.")
  private @Nullable Command command;

  @Option(
      names = "--passes-on",
      paramLabel = "LINE",
      converter = Quantities.Line.class,
      description = "A command that must keep succeeding: the fixed, older or upstream tool.")
  private @Nullable Command passesOn;

  @Option(
      names = "--test",
      paramLabel = "SCRIPT",
      description =
          "A script for llvm-reduce or C-Vise: exit status 0 means that the input still fails.")
  private @Nullable String test;

  @Option(
      names = "--test-arg",
      paramLabel = "ARG",
      description = "An argument for that script. May be repeated.")
  private List<String> testArguments = new ArrayList<>();

  @Mixin private DeviceOptions device = new DeviceOptions();
  @Mixin private JudgeOptions judge = new JudgeOptions();

  /** The user's account of the failure, with the words that came after {@code --}. */
  FailureSpec spec(List<String> words) {
    JudgeOptions.refuseIf(
        command != null && !words.isEmpty(), "give the command once: with --command, or after --");
    Command given = words.isEmpty() ? command : commandOf(words);
    JudgeOptions.refuseIf(
        test != null && given != null, "--test takes the place of a command; give one of them");
    JudgeOptions.refuseIf(test == null && !testArguments.isEmpty(), "--test-arg needs --test");
    List<String> script = Stream.concat(Stream.ofNullable(test), testArguments.stream()).toList();
    if (!device.areGiven()) {
      return judge.spec(given, passesOn, script);
    }
    JudgeOptions.refuseIf(
        test != null, "--test decides for itself, and so takes no device or launch");
    JudgeOptions.refuseIf(
        given != null && device.hasBuildOptions(),
        "--build-options is for a driver that compiles the source; put the flags in your command");
    return judge.spec(
        device.ending(given), passesOn == null ? null : device.ending(passesOn), script);
  }

  /** One word with spaces that names no file is a whole line, put in quotes. */
  static Command commandOf(List<String> words) {
    boolean isLine =
        words.size() == 1 && words.get(0).contains(" ") && !new File(words.get(0)).exists();
    try {
      return isLine ? Command.parse(words.get(0)) : Command.of(words);
    } catch (IllegalArgumentException e) {
      throw UserError.badInput("the command after -- cannot be read: " + e.getMessage());
    }
  }
}
