package reduce.workflow.request;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.host.Host;
import reduce.oracles.tools.PlugIns;
import reduce.shell.Command;

/**
 * The hashes by which stored files know what they belong to. They are frozen: a change to what goes
 * into one makes every stopped run and every triage that users have start afresh.
 */
public final class Fingerprints {
  private Fingerprints() {}

  /**
   * Tells one reduction from another, in the journal's first line.
   *
   * @param text the input as its language prints it
   */
  public static String ofReduction(
      List<Path> programs,
      byte[] input,
      String text,
      Command command,
      FailureSpec spec,
      boolean keepCommand,
      Signature signature) {
    Stream<String> rest =
        Stream.of(
                Arrays.hashCode(input),
                Cache.digest(ByteText.readable(text)),
                command,
                spec.passesOn(),
                spec.regex().orElse(null),
                spec.loose(),
                spec.timeout(),
                spec.memoryBytes(),
                spec.llvmBin(),
                spec.verify(),
                keepCommand,
                signature.kind(),
                signature.detail(),
                signature.location())
            .map(String::valueOf);
    return Cache.digest(Stream.concat(stamps(programs, "@"), rest).collect(joining("\n")));
  }

  /** Tells one triage from another, in its survey and in the names of its bundles. */
  public static String ofTriage(FailureSpec spec, boolean keepCommand, Host host) {
    List<Path> programs = new ArrayList<>(spec.programsOn(host));
    if (spec.commandIn(host.directory()).isEmpty()) {
      host.toolbox().plugIns().stream()
          .filter(PlugIns::isAdded)
          .flatMap(tool -> host.builds().of(tool.name()).stream())
          .forEach(added -> programs.remove(programs.lastIndexOf(added)));
    }
    return ofTriage(programs, spec, keepCommand);
  }

  /** The same, given the programs that count. */
  public static String ofTriage(List<Path> programs, FailureSpec spec, boolean keepCommand) {
    String options =
        "Criteria[command=%s, regex=%s, loose=%s, passesOn=%s, test=%s, timeout=%s, memoryBytes=%s, llvmBin=%s, verify=%s] %s"
            .formatted(
                spec.command(),
                spec.regex().orElse(null),
                spec.loose(),
                spec.passesOn(),
                spec.test(),
                spec.timeout(),
                spec.memoryBytes(),
                spec.llvmBin(),
                spec.verify(),
                keepCommand);
    return Cache.digest(
        Stream.concat(Stream.of(options), stamps(programs, " ")).collect(joining(" ")));
  }

  /** Changes when one of the files is written again. */
  public static String ofFiles(List<Path> files) {
    return Cache.digest(stamps(files, "@").collect(joining(" ")));
  }

  private static Stream<String> stamps(List<Path> files, String joint) {
    return files.stream()
        .map(Path::toFile)
        .map(file -> file.length() + joint + file.lastModified());
  }
}
