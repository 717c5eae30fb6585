package reduce.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the outputs that cannot be moved, because a variable or a file holds their flags. */
final class HiddenOutputs {
  /** Code that is piped to a compiler has no flags, whatever its operators look like. */
  private static final String SOURCE = ".*\\.(?:h|hpp|inc|c|cl|clcpp|cpp|ll|bc|spv|spvasm)";

  private HiddenOutputs() {}

  /** A message for each such output of a program that is outside the working directory. */
  static List<String> of(Invocation invocation, PathResolver resolver) {
    Stream<String> inVariables =
        invocation.arguments().stream()
            .filter(
                word ->
                    word.text().matches("\\$\\{?\\w+}?") && resolver.expanded(word).contains(" "))
            .flatMap(word -> messagesFor(word.text(), resolver.expanded(word)));
    Stream<String> inFiles =
        filesOfFlags(invocation)
            .flatMap(
                file ->
                    messagesFor("the response file " + file.text(), textOf(resolver.fileOf(file))));
    return Stream.concat(inVariables, inFiles).toList();
  }

  private static Stream<ShellWord> filesOfFlags(Invocation invocation) {
    List<ShellWord> arguments = invocation.arguments();
    return Stream.of(
            arguments.stream().filter(word -> word.text().startsWith("@")).map(at -> at.from(1)),
            Invocation.valuesOf("--config", arguments).stream(),
            invocation.operands().stream()
                .filter(word -> invocation.name().equals("cat") && !word.text().matches(SOURCE)))
        .flatMap(words -> words);
  }

  private static String textOf(Path file) {
    try {
      return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    } catch (IOException unreadable) {
      return "";
    }
  }

  private static Stream<String> messagesFor(String holder, String flags) {
    Stage stage = Stage.of(List.of("sh", "-c", "tool " + flags.replaceAll("(?m)^#.*|\\R", " ")));
    return stage.written().stream()
        .filter(Variables::isRooted)
        .map(
            path ->
                "%s has the command write %s; give that flag in the command itself, or a relative path"
                    .formatted(holder, path));
  }
}
