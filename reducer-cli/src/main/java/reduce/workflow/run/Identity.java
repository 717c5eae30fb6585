package reduce.workflow.run;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import reduce.command.Stage;
import reduce.engine.Cache;
import reduce.engine.Signature;
import reduce.oracles.Criteria;
import reduce.oracles.process.Programs;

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
            .flatMap(stage -> programsOf(stage, harness))
            .map(Path::toFile)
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

  /** Of shell text, every word that names a program on the path, or by its whole path. */
  private static Stream<Path> programsOf(Stage stage, Harness harness) {
    if (!stage.isShell()) {
      return Stream.of(harness.judge().runner().programOf(stage));
    }
    return stage.words().stream()
        .flatMap(text -> Stream.of(text.split("[^\\w./+-]+")))
        .flatMap(word -> Programs.find(word).stream());
  }
}
