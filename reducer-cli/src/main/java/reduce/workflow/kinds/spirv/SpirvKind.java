package reduce.workflow.kinds.spirv;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.host.Builds;
import reduce.oracles.spi.SpirvSample;
import reduce.oracles.spi.Tool;
import reduce.oracles.tools.BuiltIn;
import reduce.oracles.tools.SpirvVal;
import reduce.shell.Command;
import reduce.spirv.SpirvFiles;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.BinaryForm;
import reduce.workflow.kinds.CommandSuggestions;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;

/** SPIR-V, as a binary or as assembly. */
public record SpirvKind() implements InputKind {
  private static final String SUFFIX = ".spvasm";
  private static final Pattern MEMORY_MODEL = Pattern.compile("(?m)^[ \\t]*OpMemoryModel ");
  private static final Pattern OPENING = Pattern.compile("(?:\\s*+;[^\\n]*+)*+\\s*+OpCapability ");

  /** By the number that Khronos has given each. */
  private static final Map<Integer, String> GENERATORS =
      Map.of(6, "llvm-spirv", 8, "glslang", 13, "glslang", 21, "clspv", 43, "llc");

  @Override
  public String name() {
    return "spirv";
  }

  @Override
  public String title() {
    return "SPIR-V";
  }

  @Override
  public List<String> suffixes() {
    return List.of(SUFFIX);
  }

  @Override
  public List<Excerpt> codeOfFile(String text, String suffix) {
    return suffix.equals(SUFFIX) || OPENING.matcher(text).lookingAt()
        ? List.of(new Excerpt(this, 1, text, SUFFIX))
        : List.of();
  }

  @Override
  public List<Excerpt> codeAmid(String text, String label) {
    return MEMORY_MODEL.matcher(text).find() ? List.of(Listing.in(text, this)) : List.of();
  }

  @Override
  public Optional<BinaryForm> binaryForm() {
    return Optional.of(
        new BinaryForm(
            "binary",
            ".spv",
            SpirvFiles::isBinary,
            text -> "spirv-as --target-env " + Targets.universal(text)));
  }

  @Override
  public String comment() {
    return ";";
  }

  @Override
  public String partAtFault(byte[] file, String output) {
    return SpirvFiles.excerptAtFault(file, output);
  }

  @Override
  public Optional<String> writerOf(Input input) {
    return Optional.ofNullable(GENERATORS.get(SpirvFiles.generator(LoadedSpirv.textOf(input))));
  }

  @Override
  public UserError noToolFor(String name) {
    return UserError.missingTool(
        "no tool on PATH can read "
            + name
            + "; install spirv-tools or llvm-spirv, or give the failing command with --command");
  }

  /** What the validator refuses is no fit input for the other tools. */
  @Override
  public CommandSuggestions offers(TestSetup setup) throws InterruptedException {
    String text = new Validators(setup.host()).withVersion(LoadedSpirv.textOf(setup.input()));
    SpirvSample sample = new SpirvSample(Targets.versionOf(text), Targets.isKernel(text));
    Builds builds = setup.host().builds();
    Function<Tool, Stream<List<String>>> forBinary =
        tool ->
            builds.newestFirst(tool.name()).stream()
                .map(build -> tool.spirvCommands(FileNames.name(build), sample));
    Function<Tool, BuiltIn.Fit> fit =
        tool -> tool instanceof SpirvVal ? BuiltIn.Fit.MEANT : BuiltIn.Fit.POSSIBLE;
    if (setup.input().isBinary()) {
      return new CommandSuggestions(tool -> forBinary.apply(tool).toList(), fit);
    }
    CommandSuggestions forText = InputKind.super.offers(setup);
    Optional<String> assembling =
        builds.newestFirst("spirv-as").stream()
            .findFirst()
            .map(
                build ->
                    FileNames.name(build)
                        + " --target-env "
                        + Targets.universal(text)
                        + " @@ -o in.spv && ");
    return new CommandSuggestions(
        tool ->
            Stream.concat(
                    assembling.stream()
                        .flatMap(
                            first ->
                                forBinary
                                    .apply(tool)
                                    .map(
                                        lines ->
                                            lines.stream()
                                                .map(
                                                    line ->
                                                        first
                                                            + line.replace(Command.INPUT, "in.spv"))
                                                .toList())),
                    forText.commands().apply(tool).stream())
                .toList(),
        fit);
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) {
    return LoadedSpirv.open(setup, command);
  }
}
