package reduce.workflow.kinds.opencl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Optional;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Flattened;
import reduce.opencl.trace.SourceTracer;
import reduce.oracles.ByteText;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.TestCase;
import reduce.oracles.source.ClangFaults;
import reduce.oracles.source.FrontEnd;
import reduce.oracles.spi.Tool;
import reduce.origin.OriginTrace;
import reduce.shell.Stage;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.request.Listener;

/** A source, which clang flattens and keeps sound. */
final class LoadedSource implements LoadedInput {
  private final TestSetup setup;

  /** What clang made of the source, once that has been tried. */
  private Optional<Flattened> flattened = Optional.empty();

  LoadedSource(TestSetup setup) {
    this.setup = setup;
  }

  @Override
  public List<Attempt> representations(Trial original) {
    Input input = setup.input();
    Stage reader = original.command().readingStage();
    String output = original.run().output();
    boolean canLink =
        original.command().stages().stream()
            .map(setup.host()::toolOf)
            .noneMatch(Tool::needsDefinitions);
    Includes includes =
        Includes.of(
            input.home().resolve(input.name()),
            setup.host().directory(),
            reader.words(),
            ISO_8859_1);
    return List.of(
        () -> {
          flattened = preprocessed(original.testCase()).map(ByteText::asText).map(Flattened::of);
          return flattened.map(
              flat ->
                  representation("flat", flat.text(), new OpenClC(output, Includes.NONE, canLink)));
        },
        () ->
            Optional.of(
                representation("as given", input.text(), new OpenClC(output, includes, canLink))));
  }

  @Override
  public List<Condition> soundness(Trial original, Listener listener) throws InterruptedException {
    Optional<Condition> sound =
        new ClangFaults(setup.runner(), setup.limitsAfter(original)).noneBeyond(original);
    if (sound.isEmpty()) {
      listener.warning("there is no clang on PATH, so nothing checks that the result is sound C");
    }
    return sound.stream().toList();
  }

  @Override
  public List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
    Input input = setup.input();
    Environment environment =
        Environment.of(
            input.home().resolve(input.name()),
            setup.host().directory(),
            first.command().readingStage().words(),
            ISO_8859_1);
    SourceTracer tracer =
        new SourceTracer((Source) original.value(), (Source) result.value(), first.run().output());
    return flattened
        .filter(flat -> flat.text().equals(original.text()))
        .map(flat -> tracer.throughClang(flat, input.text(), environment))
        .orElseGet(() -> tracer.throughDirectives(environment));
  }

  /** A script hides its flags, and without them clang would expand another program. */
  private Optional<byte[]> preprocessed(TestCase original) throws InterruptedException {
    Stage reader = original.command().readingStage();
    Toolbox toolbox = setup.host().toolbox();
    Optional<FrontEnd> clang =
        toolbox.toolOf(reader.program()).compilesSource()
            ? FrontEnd.of(reader, toolbox)
            : Optional.empty();
    return clang.isEmpty() ? Optional.empty() : clang.get().preprocess(setup.runner(), original);
  }

  private static Representation representation(String name, String text, OpenClC language) {
    return Representation.plain(name, Document.tolerant(language, text), "");
  }
}
