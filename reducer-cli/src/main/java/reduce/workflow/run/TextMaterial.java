package reduce.workflow.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import reduce.command.Stage;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.oracles.judge.Trial;
import reduce.oracles.source.FrontEnd;
import reduce.oracles.spi.Sample;
import reduce.oracles.tools.Toolbox;
import reduce.text.PlainText;

/** OpenCL C, or any other text. */
record TextMaterial(Harness harness, Path directory) implements Material {
  @Override
  public List<Attempt> forms(Trial original) {
    Input input = harness.input();
    String text = input.text();
    if (input.format() != Sample.Format.OPENCL_C) {
      return List.of(() -> Optional.of(Form.plain(Document.tolerant(new PlainText(), text))));
    }
    Stage reader = original.command().readingStage();

    String output = original.run().output();
    Path source = input.home().resolve(input.name());
    return List.of(
        () -> preprocessed(reader).map(flat -> source(flat, output, Includes.NONE)),
        () -> Optional.of(source(text, output, Includes.of(source, directory, reader.words()))));
  }

  /** A script hides its flags, and without them clang would expand another program. */
  private Optional<String> preprocessed(Stage reader) throws InterruptedException {
    boolean showsFlags = Toolbox.toolOf(reader.program()).compilesSource();
    Optional<FrontEnd> clang = showsFlags ? FrontEnd.of(reader) : Optional.empty();
    return clang.isEmpty()
        ? Optional.empty()
        : clang.get().preprocess(harness.judge(), harness.input().bytes());
  }

  private static Form source(String text, String output, Includes includes) {
    return Form.plain(Document.tolerant(new OpenClC(output, includes), text));
  }
}
