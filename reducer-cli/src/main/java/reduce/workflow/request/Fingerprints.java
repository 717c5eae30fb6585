package reduce.workflow.request;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import reduce.engine.Cache;
import reduce.engine.Signature;
import reduce.oracles.ByteText;
import reduce.oracles.host.Host;
import reduce.oracles.judge.FailureSpec;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.PlugIns;

/**
 * The hashes by which stored files know what they belong to. They are frozen: a change to what goes
 * into one makes every stopped run and every triage that users have start afresh.
 */
public final class Fingerprints {
  /** With no command, these built-in tools count. The survey keeps track of any others. */
  private static final List<String> TOOLS_OF_A_TRIAGE =
      List.of("llvm-spirv", "clspv", "clang", "spirv-val");

  private Fingerprints() {}

  /** Tells one reduction from another, in the journal's first line. */
  public static String ofReduction(ResumeKey key) {
    FailureSpec spec = key.spec();
    Signature signature = key.signature();
    Stream<String> rest =
        Stream.of(
                Arrays.hashCode(key.input()),
                Cache.digest(ByteText.readable(key.text())),
                key.command(),
                spec.passesOn(),
                spec.regex().orElse(null),
                spec.loose(),
                spec.timeout(),
                spec.memoryBytes(),
                spec.llvmBin(),
                spec.verify(),
                key.keepCommand(),
                signature.kind(),
                signature.detail(),
                signature.location())
            .map(String::valueOf);
    return Cache.digest(Stream.concat(stamps(key.programs(), "@"), rest).collect(joining("\n")));
  }

  /** Tells one triage from another, in its survey and in the names of its bundles. */
  public static String ofTriage(FailureSpec spec, boolean keepCommand, Host host) {
    List<Path> programs = new ArrayList<>(spec.programsOn(host));
    if (spec.commandIn(host.directory()).isEmpty()) {
      programs
          .subList(programs.size() - host.toolbox().installed().size(), programs.size())
          .clear();
      Stream.concat(TOOLS_OF_A_TRIAGE.stream(), PlugIns.usersOwn().stream().map(Tool::name))
          .distinct()
          .forEach(tool -> programs.addAll(host.builds().of(tool)));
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

  public static String sha256(Path file) throws IOException {
    return new DigestUtils("SHA-256").digestAsHex(file);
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
