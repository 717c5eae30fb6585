package reduce.workflow.kinds.opencl;

import java.util.List;
import java.util.Optional;
import reduce.opencl.OpenClC;
import reduce.opencl.launch.LaunchComment;
import reduce.opencl.launched.LaunchedKernel;
import reduce.opencl.launched.LaunchedOpenClC;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.UserError;
import reduce.oracles.compare.ComparisonText;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Limits;
import reduce.oracles.reference.ReferenceTools;
import reduce.origin.OriginTrace;
import reduce.shell.Command;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** A source with a launch. It shrinks only with its macros expanded. */
record LoadedKernel(TestSetup setup, LoadedSource source) implements LoadedInput {
  /** The limits on a candidate's loops that are tried. An edit often makes a loop endless. */
  private static final List<Integer> ITERATIONS = List.of(1 << 8, 1 << 12, 1 << 16, 1 << 22);

  @Override
  public List<Attempt> representations(Trial original) {
    return List.of(() -> Optional.of(flat(original)));
  }

  private Representation flat(Trial original) throws InterruptedException {
    String given = setup.input().text();
    Document<?> flat =
        source
            .flat(preprocessed(original), original)
            .orElseThrow(
                () -> UserError.badInput("clang cannot preprocess " + setup.input().name()))
            .document();
    Document<?> document =
        Document.tolerant(
            new LaunchedOpenClC((OpenClC) flat.language(), original.run().output()),
            flat.text() + given.substring(LaunchComment.sourceOf(given).length()));
    for (int iterations : ITERATIONS) {
      Trial trial =
          setup
              .runner()
              .run(
                  original.testCase().withInput(limited(document.text(), iterations)),
                  setup.limitsAfter(original));
      if (trial.run().succeeded()) {
        break;
      } else if (!FailureKinds.isNotCompared(trial.signature())) {
        Encoder quick = text -> limited(text, 2 * iterations);
        return new Representation("launched", document, quick, Encoder.PLAIN, false, false, "");
      }
    }
    throw UserError.doesNotFail(
        FailureKinds.NOT_COMPARED + ": the result is no longer wrong once the macros are expanded");
  }

  /** The macros are those that the reference has had. */
  private Optional<byte[]> preprocessed(Trial original) throws InterruptedException {
    List<String> options =
        DeviceStage.endOf(DeviceStage.withCompilersOptions(original.command()))
            .orElseThrow()
            .options();
    Command clang = ReferenceTools.in(setup.host().builds()).preprocess(Command.INPUT, options);
    return setup
        .runner()
        .produce(original.testCase().with(clang), ReferenceTools.FLAT, Limits.NONE)
        .map(flat -> ByteText.of(ByteText.asText(flat).replaceAll("(?m)^#line ", "# ")));
  }

  private static byte[] limited(String text, int iterations) {
    return ByteText.of(LaunchComment.limited(text, iterations));
  }

  @Override
  public List<Condition> soundness(Trial original, Listener listener) {
    List<String> tolerated = ComparisonText.warningsIn(original.run().output());
    return List.of(
        Condition.that(
            "the comparison notes nothing but " + tolerated,
            trial -> tolerated.containsAll(ComparisonText.warningsIn(trial.run().output()))));
  }

  @Override
  public List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
    return source.trace(
        ((LaunchedKernel) original.value()).source(),
        ((LaunchedKernel) result.value()).source(),
        first);
  }
}
