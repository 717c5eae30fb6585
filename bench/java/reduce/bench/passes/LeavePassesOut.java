package reduce.bench.passes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import reduce.oracles.UserError;
import reduce.oracles.host.Host;
import reduce.oracles.host.Pool;
import reduce.oracles.tools.PlugIns;
import reduce.workflow.stored.Journal;

/** {@code bench/passes}. */
@CommandLine.Command(
    name = "bench/passes",
    mixinStandardHelpOptions = true,
    description = "Leaves each reduction pass out in turn, and prints what that changes.")
public final class LeavePassesOut implements Callable<Integer> {
  /** A case, with all passes and then without one. */
  private record Pair(String name, CaseSearch.Result with, CaseSearch.Result without) {
    long moreTokens() {
      return without.tokens() - with.tokens();
    }
  }

  @Parameters(arity = "1..*", paramLabel = "CASE", description = "The directories of the cases.")
  private List<Path> cases;

  @Option(
      names = "--keep",
      defaultValue = "target/passes",
      description = "Where results and verdicts go. Default: ${DEFAULT-VALUE}.")
  private Path kept;

  @Option(names = "--only", description = "A regex for the passes to leave out in turn.")
  private Pattern only = Pattern.compile(".*");

  @Option(names = "--without", split = ",", description = "Passes to leave out of every search.")
  private Set<String> never = Set.of();

  @Option(names = "--jobs", description = "How many cases to work on at a time.")
  private int jobs = Runtime.getRuntime().availableProcessors();

  private final Map<String, List<Pair>> pairsByPass = new TreeMap<>();

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new LeavePassesOut()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Files.createDirectories(kept);
    try (Host host = Host.local(Path.of(""), System.getenv(), PlugIns::all)) {
      new Pool(jobs).map(cases, directory -> measure(directory, host));
    }
    System.out.printf("%n%-40s %5s %7s  %s%n", "without", "cases", "calls", "tokens");
    pairsByPass.forEach(LeavePassesOut::print);
    return 0;
  }

  private boolean measure(Path directory, Host host) throws InterruptedException {
    String name = directory.toFile().getName();
    try (Journal journal = Journal.lock(kept.resolve(name + ".journal")).orElseThrow()) {
      if (CaseSearch.setting(directory, "TIMEOUT").isPresent()) {
        throw UserError.badInput("the verdicts on a hang depend on time");
      }
      if (journal.isBlank()) {
        journal.claim(name);
      }
      CaseSearch search = CaseSearch.of(directory, host, journal);
      CaseSearch.Result with = search.without(never);
      Files.writeString(kept.resolve(name + ".txt"), with.text(), ISO_8859_1);
      System.out.printf("%-50s %5d tokens %5d calls%n", name, with.tokens(), with.calls());
      for (String pass : search.passNames().stream().filter(only.asMatchPredicate()).toList()) {
        List<Pair> pairs = pairsOf(search.language() + " " + pass);
        if (with.asked().contains(pass)) {
          Set<String> leftOut = new HashSet<>(never);
          leftOut.add(pass);
          pairs.add(new Pair(name, with, search.without(leftOut)));
        }
      }
      return true;
    } catch (UserError e) {
      System.out.printf("%-50s skipped: %s%n", name, e.getMessage().lines().findFirst().orElse(""));
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private synchronized List<Pair> pairsOf(String pass) {
    return pairsByPass.computeIfAbsent(
        pass, any -> Collections.synchronizedList(new ArrayList<>()));
  }

  private static void print(String pass, List<Pair> pairs) {
    int moreCalls = pairs.stream().mapToInt(p -> p.without().calls() - p.with().calls()).sum();
    String changes =
        pairs.stream()
            .filter(pair -> !pair.with().text().equals(pair.without().text()))
            .map(pair -> "%s %d%+d".formatted(pair.name(), pair.with().tokens(), pair.moreTokens()))
            .sorted()
            .collect(Collectors.joining(", "));
    System.out.printf("%-40s %5d %+7d  %s%n", pass, pairs.size(), moreCalls, changes);
  }
}
