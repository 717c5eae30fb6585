package reduce.workflow.run;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Signature;
import reduce.oracles.Criteria;

/** Tells one reduction from another: by its input, its commands, its options and its tools. */
final class Identity {
  private Identity() {}

  static String of(Job job, boolean keepCommand) {
    Harness harness = job.harness();
    Criteria criteria = harness.criteria();
    Signature signature = job.original().signature();
    Stream<String> tools =
        Stream.concat(Stream.of(job.command()), Stream.ofNullable(harness.passesOn()))
            .flatMap(command -> command.stages().stream())
            .map(stage -> harness.judge().runner().programOf(stage).toFile())
            .map(program -> program.length() + "@" + program.lastModified());
    Stream<String> rest =
        Stream.of(
                Arrays.hashCode(harness.input().bytes()),
                Cache.digest(job.form().text()),
                job.command(),
                harness.passesOn(),
                criteria.regex(),
                criteria.loose(),
                criteria.timeout(),
                criteria.memoryBytes(),
                criteria.llvmBin(),
                criteria.verify(),
                keepCommand,
                signature.kind(),
                signature.detail(),
                signature.location())
            .map(String::valueOf);
    return Cache.digest(Stream.concat(tools, rest).collect(joining("\n")));
  }
}
