package reduce.workflow.kinds.spirv;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import reduce.oracles.spi.Sample;
import reduce.shell.Command;
import reduce.spirv.SpirvFiles;
import reduce.words.SpirvWords;
import reduce.words.Word;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.BinaryForm;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputProfile;
import reduce.workflow.kinds.KindNames;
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
  public KindNames names() {
    return new KindNames("spirv", "SPIR-V", List.of(SUFFIX), ";");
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
  public String partAtFault(byte[] file, String output) {
    return SpirvFiles.excerptAtFault(file, output);
  }

  @Override
  public Optional<String> writerOf(Input input) {
    return Optional.ofNullable(GENERATORS.get(SpirvFiles.generator(LoadedSpirv.textOf(input))));
  }

  @Override
  public List<Word> wordsIn(String text) {
    return SpirvWords.in(text);
  }

  @Override
  public InputProfile profile(TestSetup setup) throws InterruptedException {
    String text = new Validators(setup.host()).withVersion(LoadedSpirv.textOf(setup.input()));
    String version = Targets.versionOf(text);
    String triple =
        Targets.isKernel(text)
            ? "spirv64v" + version + "-unknown-unknown"
            : "spirv" + version + "-unknown-vulkan";
    Sample sample = new Sample(Sample.Format.SPIRV, triple, OptionalInt.empty());
    if (setup.input().isBinary()) {
      return new InputProfile(sample, line -> line);
    }
    Path assembler =
        setup.host().builds().newestFirst("spirv-as").stream()
            .findFirst()
            .orElseThrow(() -> noToolFor(setup.input().name()));
    String assembling =
        FileNames.name(assembler)
            + " --target-env "
            + Targets.universal(text)
            + " @@ -o in.spv && ";
    return new InputProfile(sample, line -> assembling + line.replace(Command.INPUT, "in.spv"));
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) {
    return LoadedSpirv.open(setup, command);
  }
}
