package reduce.commands;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reduce.commands.console.Display;
import reduce.commands.console.Summary;
import reduce.commands.console.Terminal;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.compare.DeviceStages;
import reduce.oracles.host.Host;
import reduce.oracles.tools.PlugIns;
import reduce.workflow.Destination;
import reduce.workflow.Workflow;
import reduce.workflow.bundle.Bundle;
import reduce.workflow.prose.Words;
import reduce.workflow.request.Request;
import reduce.workflow.stored.Json;

/** {@code reduce FILE}. */
@CommandLine.Command(
    name = "reduce",
    header = "Shrinks an input that makes an OpenCL or SPIR-V compiler fail.",
    customSynopsis = {
      "reduce [OPTION]... FILE [-- COMMAND...]",
      "       reduce capture | check | triage | doctor | compare | compile ..."
    },
    description = {
      "",
      "Works out what the failure is, shrinks the input and the command while they fail in just that way, and writes a bug report. The same command goes on from where a run stopped.",
      ""
    },
    sortOptions = false,
    versionProvider = Version.class,
    commandListHeading = "%nCommands:%n",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:reduced", "1:the input does not fail as asked",
          "2:wrong usage, or an input that cannot be read",
      "3:a tool is missing", "4:a fault in reduce", "130:interrupted"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  reduce capture -- ninja",
      "  reduce a.bc",
      "  reduce --oracle \"UNREACHABLE.*BitcastUtils\" a.bc",
      "  reduce a.zip -- llvm-spirv --spirv-ext=+all a.bc",
      "  reduce k.ll --command 'clspv -x ir @@ -o - | spirv-val'",
      "  reduce k.cl --launch k.sim -- clspv k.cl -o k.spv",
      "  reduce k.cl --test ./interesting.sh"
    })
final class ReduceCommand implements Callable<Integer> {
  private static final List<Class<?>> SUBCOMMANDS =
      List.of(
          CaptureCommand.class,
          CheckCommand.class,
          TriageCommand.class,
          DoctorCommand.class,
          DeviceCommand.Compare.class,
          DeviceCommand.Compile.class);

  /** What came after {@code --}. */
  final List<String> commandWords;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "LLVM IR, bitcode, SPIR-V, OpenCL C, other source code or text; or an archive, log or Markdown report that holds it; or - for standard input.")
  private @Nullable String input;

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description = "Which of the inputs inside FILE to take.")
  private @Nullable String entry;

  @Mixin private FailureOptions failure = new FailureOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Also write the result there, in the format of its suffix. Give - for standard output.")
  private @Nullable Path copy;

  @Option(
      names = "--out-dir",
      paramLabel = "DIR",
      description = "Where the result and the report go. Default: a.repro/ for a.bc.")
  private @Nullable Path directory;

  @Mixin private SearchOptions search = new SearchOptions();
  @Mixin private OutputOptions output = new OutputOptions();

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Print the version.")
  boolean version;

  ReduceCommand(List<String> commandWords) {
    this.commandWords = commandWords;
  }

  /** The parser with every subcommand. */
  CommandLine withSubcommands() {
    return parserWith(name -> true);
  }

  /**
   * The parser for a command line, which starts sooner with no subcommand that it does not need.
   */
  CommandLine parserFor(String firstWord) {
    return firstWord.matches("-h|--help") ? withSubcommands() : parserWith(firstWord::equals);
  }

  private CommandLine parserWith(Predicate<String> isWanted) {
    CommandLine parser = new CommandLine(this);
    SUBCOMMANDS.stream()
        .filter(type -> isWanted.test(type.getAnnotation(CommandLine.Command.class).name()))
        .forEach(parser::addSubcommand);
    return parser;
  }

  /** This machine, as the user's shell sees it. */
  static Host openHost() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    // The launcher may have set a locale for the JVM alone.
    String locale = System.getProperty("reduce.userLocale");
    if (locale != null) {
      environment.compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
    return Host.local(Path.of(""), environment, PlugIns::all, DeviceStages::new);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Request request = request();
    boolean printsResult = Path.of("-").equals(copy);
    Bundle bundle;
    try (Display display = output.open();
        Host host = display.watch(openHost()).pooled(search.jobs)) {
      var unused = CompletableFuture.runAsync(Workflow::prepareReports);
      bundle =
          Workflow.on(host)
              .reduce(request, new Destination(directory, printsResult ? null : copy), display);
      if (!bundle.isPublished() && (printsResult || output.json || output.quiet)) {
        display.warning(Summary.endOf(bundle));
      }
      if (output.verbose) {
        display.note(shareOfWait(bundle));
      }
    }
    if (printsResult) {
      Terminal.OUT.writeBytes(ByteText.of(bundle.steps().get(0).code()));
    } else if (output.json) {
      Terminal.OUT.print(Json.of(bundle.report(), "bundle", bundle.directory().toString()));
    } else if (output.quiet) {
      Terminal.OUT.println(bundle.directory().resolve(bundle.report().main().file()));
    } else {
      Terminal.OUT.print(Summary.of(bundle));
    }
    return bundle.report().interrupted() ? ExitStatus.INTERRUPTED : ExitStatus.OK;
  }

  /** All that is no call of the user's tools is ours: the JVM's start, the search and llvm-as. */
  private static String shareOfWait(Bundle bundle) {
    Duration whole = Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime());
    Duration own = whole.minus(bundle.steps().get(0).confirmed().setup().runner().counter().busy());
    return "of a wait of %s, %s (%d%%) was reduce's own"
        .formatted(Words.time(whole), Words.time(own), 100 * own.toMillis() / whole.toMillis());
  }

  private Request request() {
    // As everywhere, -- may also stand before a name that begins with a dash.
    if (input == null && commandWords.size() != 1) {
      throw UserError.badInput(
          "no file is given; it comes first, as in: reduce a.bc -- llvm-spirv a.bc\nSee reduce --help.");
    }
    return new Request(
        input == null ? commandWords.get(0) : input,
        entry,
        failure.spec(input == null ? List.of() : commandWords),
        search.settings());
  }
}
