package reduce.workflow.kinds.opencl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;

import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.opencl.Includes;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Source;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Flattened;
import reduce.opencl.syntax.Dialect;
import reduce.opencl.trace.SourceTracer;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.host.Host;
import reduce.oracles.host.Toolbox;
import reduce.oracles.judge.Condition;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.ReadFiles;
import reduce.oracles.source.ClangFaults;
import reduce.oracles.source.FrontEnd;
import reduce.oracles.source.ToolMacros;
import reduce.oracles.spi.Tool;
import reduce.origin.OriginTrace;
import reduce.shell.Stage;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.NamedFiles;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.kinds.text.ShaderEncoder;
import reduce.workflow.request.Listener;

/** A source in C's family, which clang keeps sound, and flattens if it is OpenCL. */
final class LoadedSource implements LoadedInput {
  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^([ \\t]*#[ \\t]*include[ \\t]*\")(.+?)\"");

  private final TestSetup setup;
  private final Dialect dialect;
  private final String inClang;

  /** What clang made of the source, once that has been tried. */
  private Optional<Flattened> flattened = Optional.empty();

  private Optional<Flattened> asCompiled = Optional.empty();

  /** Takes what clang's {@code -x} calls the language, which is empty if clang cannot read it. */
  LoadedSource(TestSetup setup, Dialect dialect, String inClang) {
    this.setup = setup;
    this.dialect = dialect;
    this.inClang = inClang;
  }

  static LoadedSource ofOpenCl(TestSetup setup) {
    return new LoadedSource(setup, Dialect.OPENCL, FrontEnd.OPENCL);
  }

  @Override
  public List<Attempt> representations(Trial original) {
    OpenClC language =
        new OpenClC(original.run().output(), environmentOf(original), canLink(original));
    return List.of(
        () -> flat(original),
        () -> Optional.of(representation("as given", setup.input().text(), language)));
  }

  private Optional<Representation> flat(Trial original) throws InterruptedException {
    Optional<FrontEnd> clang = clangFor(original.command().readingStage());
    return clang.isEmpty()
        ? Optional.empty()
        : flat(clang.get().preprocess(setup.runner(), original.testCase()), original);
  }

  /** The source with its headers and macros expanded, given clang's output with line markers. */
  Optional<Representation> flat(Optional<byte[]> marked, Trial original) {
    flattened = flattenedOf(marked);
    OpenClC language = new OpenClC(original.run().output(), Includes.NONE, canLink(original));
    return flattened.map(flat -> representation("flat", flat.text(), language));
  }

  @Override
  public Optional<Representation> asToolSeesIt(Trial original) throws InterruptedException {
    Stage reader = original.command().readingStage();
    Optional<FrontEnd> clang = clangFor(reader);
    if (FrontEnd.isDriver(reader, setup.host().toolbox())) {
      asCompiled = flattened;
    } else if (clang.isPresent()) {
      FrontEnd told =
          new ToolMacros(setup.runner(), original.testCase(), setup.limitsAfter(original))
              .givenTo(clang.get(), textsReadBy(reader));
      asCompiled =
          told.equals(clang.get())
              ? flattened
              : flattenedOf(told.preprocess(setup.runner(), original.testCase()));
    }
    OpenClC language = new OpenClC(original.run().output(), Includes.NONE, canLink(original));
    return asCompiled.map(flat -> representation("as compiled", flat.text(), language));
  }

  /** The source, and every header that it may include. */
  private List<String> textsReadBy(Stage reader) {
    Input input = setup.input();
    Host host = setup.host();
    Stream<String> headers =
        ReadFiles.of(
                List.of(reader), host.directory(), host.environment(), input.text(), input.home())
            .stream()
            .filter(not(Files::isExecutable))
            .flatMap(file -> new NamedFiles(setup).read(file.toString()).stream())
            .map(header -> ByteText.asText(header.bytes()));
    return Stream.concat(Stream.of(input.text()), headers).toList();
  }

  /** Its lines and its headers are still those of the user's files. */
  @Override
  public String standingAlone(Representation form, Document<?> edited) {
    Optional<Flattened> flat =
        Stream.concat(asCompiled.stream(), flattened.stream())
            .filter(each -> each.text().equals(form.document().text()))
            .findFirst();
    if (flat.isPresent()) {
      return flat.get().withLineDirectives(((Source) edited.value()).tokens(), this::pathOf);
    }
    return INCLUDE
        .matcher(edited.text())
        .replaceAll(found -> "$1" + Matcher.quoteReplacement(pathOf(found.group(2)) + "\""));
  }

  /** The absolute path of the input, which has no name, or of a header beside it. */
  private String pathOf(String name) {
    File file =
        new File(
            setup.input().home().toFile(),
            name.isEmpty() ? setup.input().name() : ByteText.readable(name));
    return name.isEmpty() || (!name.startsWith("/") && file.exists())
        ? ByteText.asText(file.getAbsolutePath().getBytes(UTF_8))
        : name;
  }

  @Override
  public List<Condition> soundness(Trial original, Listener listener) throws InterruptedException {
    Optional<Condition> sound =
        inClang.isEmpty()
            ? Optional.empty()
            : new ClangFaults(setup.runner(), setup.limitsAfter(original), inClang)
                .noneBeyond(original);
    if (sound.isEmpty() && dialect == Dialect.OPENCL) {
      listener.warning("there is no clang on PATH, so nothing checks that the result is sound C");
    }
    return sound.stream().toList();
  }

  @Override
  public List<OriginTrace> trace(Document<?> original, Document<?> result, Trial first) {
    return trace((Source) original.value(), (Source) result.value(), first);
  }

  List<OriginTrace> trace(Source original, Source result, Trial first) {
    Input input = setup.input();
    Environment environment = environmentOf(first);
    SourceTracer tracer = new SourceTracer(original, result, first.run().output());
    return flattened
        .filter(flat -> flat.text().equals(original.toString()))
        .map(flat -> tracer.throughClang(flat, input.text(), environment))
        .orElseGet(() -> tracer.throughDirectives(environment));
  }

  private Environment environmentOf(Trial original) {
    Input input = setup.input();
    return Environment.of(
            input.home().resolve(input.name()),
            setup.host().directory(),
            original.command().readingStage().words(),
            ISO_8859_1)
        .in(dialect);
  }

  /**
   * The clang that may flatten the source. A script hides its flags, and without them clang would
   * expand another program. Outside OpenCL, it would bring in the system's headers.
   */
  private Optional<FrontEnd> clangFor(Stage reader) {
    Toolbox toolbox = setup.host().toolbox();
    return dialect == Dialect.OPENCL && toolbox.toolOf(reader.program()).compilesSource()
        ? FrontEnd.of(reader, inClang, toolbox)
        : Optional.empty();
  }

  private static Optional<Flattened> flattenedOf(Optional<byte[]> marked) {
    return marked.map(ByteText::asText).map(Flattened::of);
  }

  private boolean canLink(Trial original) {
    return !dialect.isShader()
        && original.command().stages().stream()
            .map(setup.host()::toolOf)
            .noneMatch(Tool::needsDefinitions);
  }

  private Representation representation(String name, String text, OpenClC language) {
    Encoder encoder = dialect.isShader() ? ShaderEncoder.keepingMarksOf(text) : Encoder.PLAIN;
    return new Representation(
        name, Document.tolerant(language, text), encoder, encoder, false, false, "");
  }
}
