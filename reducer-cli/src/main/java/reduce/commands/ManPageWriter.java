package reduce.commands;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import reduce.workflow.files.AtomicFiles;

/**
 * Writes the release's man page and completion script, from the same words as {@code --help}.
 * Picocli's own man pages would bring AsciiDoc and a Ruby into the build.
 */
final class ManPageWriter {
  private static final Map<String, String> ENVIRONMENT =
      new TreeMap<>(
          Map.of(
              "NO_COLOR", "If set, no colour is used.",
              "TMPDIR", "Where the tools are run.",
              "REDUCE_PLUGINS", "Jars that teach reduce more tools, separated by colons.",
              "REDUCE_JAVA_OPTS", "Flags for the JVM, such as -Xmx8g."));

  private final List<String> page = new ArrayList<>();
  private final Set<String> described = new HashSet<>();

  private ManPageWriter() {}

  /** Writes into the {@code share} directory that the one argument names. */
  public static void main(String[] args) throws IOException {
    CommandLine reduce = new ReduceCommand(List.of()).withSubcommands();
    AtomicFiles.write(Path.of(args[0], "man/man1/reduce.1"), new ManPageWriter().manPage(reduce));
    AtomicFiles.write(
        Path.of(args[0], "bash-completion/completions/reduce"),
        AutoComplete.bash("reduce", reduce));
  }

  private String manPage(CommandLine reduce) {
    UsageMessageSpec usage = reduce.getCommandSpec().usageMessage();
    page.add(".TH REDUCE 1");
    section("NAME", Stream.of("reduce - " + usage.header()[0]));
    section("SYNOPSIS", Stream.of(usage.customSynopsis()));
    section("DESCRIPTION", Stream.of(usage.description()));
    section("OPTIONS", Stream.of());
    options(reduce.getCommandSpec());
    section("EXIT STATUS", Stream.of());
    usage.exitCodeList().forEach(this::item);
    reduce.getSubcommands().values().forEach(command -> subcommand(command.getCommandSpec()));
    section("ENVIRONMENT", Stream.of());
    ENVIRONMENT.forEach(this::item);
    section("EXAMPLES", Stream.of(usage.footer()));
    section("SEE ALSO", Stream.of("The manual, in share/doc/reduce."));
    return String.join("\n", page) + "\n";
  }

  private void subcommand(CommandSpec command) {
    UsageMessageSpec usage = command.usageMessage();
    section(
        command.qualifiedName().toUpperCase(Locale.ROOT),
        Stream.of(usage.customSynopsis(), usage.header(), usage.description()).flatMap(Stream::of));
    options(command);
    usage.exitCodeList().forEach((status, meaning) -> item("Exit status " + status, meaning));
  }

  /** An option that several commands share is described once. */
  private void options(CommandSpec command) {
    for (ArgSpec argument : command.args()) {
      String value = argument.arity().max() > 0 ? argument.paramLabel() : "";
      String term =
          argument instanceof OptionSpec option
              ? String.join(", ", option.names()) + " " + value
              : value;
      String meaning = String.join(" ", argument.description());
      if (described.add(term + meaning)) {
        item(term, meaning);
      }
    }
  }

  private void section(String title, Stream<String> paragraphs) {
    page.add(".SH " + title);
    page.add(
        paragraphs
            .filter(text -> !text.isBlank())
            .map(ManPageWriter::escape)
            .collect(joining("\n.PP\n")));
    page.remove("");
  }

  private void item(String term, String meaning) {
    page.add(".TP\n\\fB" + escape(term) + "\\fR\n" + escape(meaning));
  }

  private static String escape(String text) {
    return text.strip().replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq");
  }
}
