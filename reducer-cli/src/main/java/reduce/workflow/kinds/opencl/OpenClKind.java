package reduce.workflow.kinds.opencl;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import reduce.engine.SyntaxException;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.LaunchComment;
import reduce.opencl.launch.SimFile;
import reduce.opencl.syntax.Lexer;
import reduce.opencl.syntax.Token;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.judge.Trial;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.source.ClangFaults;
import reduce.oracles.source.FrontEnd;
import reduce.oracles.spi.LitOutput;
import reduce.oracles.spi.Sample;
import reduce.shell.Command;
import reduce.words.SourceWords;
import reduce.words.Word;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.InputProfile;
import reduce.workflow.kinds.KindNames;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;

/** OpenCL C, and C++ for OpenCL. */
public record OpenClKind() implements InputKind {
  private static final Pattern KERNEL =
      Pattern.compile(
          "\\b(?:(?:__)?kernel\\s+(?:void|__attribute__)|__global\\b|(?<![.>:])get_global_id\\s*\\()");
  private static final Pattern KERNEL_NAME =
      Pattern.compile("kernel\\s+void\\s+(\\w+)\\s*\\([^;{]*\\{");
  private static final Pattern ADDRESS_SPACE =
      Pattern.compile("\\b__(?:local|constant)\\b|\\bglobal\\s[\\w ]{1,80}\\*|\\bget_global_id\\b");
  private static final Pattern DIAGNOSTIC = Pattern.compile(":\\d+:\\d+: (?:error|warning|note):");
  private static final Set<String> LABELS = Set.of("cl", "clcpp", "opencl");
  private static final Set<String> C_LABELS = Set.of("c", "cpp", "c++");
  private static final Set<String> METAL_LABELS = Set.of("metal", "msl");
  private static final Pattern OWN_WORD =
      Pattern.compile(
          "\\b(?:(?:__)?(?:kernel|global|local|constant|generic) +\\w|half\\b|u(?:char|short|int|long)\\b|(?:u?(?:char|short|int|long)|half|float|double)(?:[2348]|16)\\b|image\\dd_|cl_khr_)");

  /** A kernel may be saved under any suffix of C's family, and keeps it. */
  private static final List<CFamilyKind> FAMILY =
      List.of(CFamilyKind.C, CFamilyKind.CPP, CFamilyKind.CUDA, CFamilyKind.HIP);

  @Override
  public KindNames names() {
    return new KindNames("source", "OpenCL C", List.of(".cl", ".clcpp"), "//");
  }

  @Override
  public List<Excerpt> codeOfFile(String text, String suffix) {
    return FAMILY.stream().anyMatch(kind -> kind.hasSuffix(suffix)) && hasKernel(text)
        ? List.of(new Excerpt(this, 1, text, suffix))
        : InputKind.super.codeOfFile(text, suffix.toLowerCase(Locale.ROOT));
  }

  /** A host program may have kernels in its strings and comments. */
  private static boolean hasKernel(String text) {
    return KERNEL.matcher(text).find()
        && KERNEL
            .matcher(
                Lexer.file(text).stream()
                    .filter(token -> token.sort() != Token.Sort.QUOTED)
                    .map(token -> (token.space().isEmpty() ? "" : " ") + token.text())
                    .collect(joining()))
            .find();
  }

  @Override
  public List<Excerpt> codeAmid(String text, String label) {
    boolean isSource =
        text.contains("{")
            && !METAL_LABELS.contains(label)
            && (LABELS.contains(label)
                || (C_LABELS.contains(label) && OWN_WORD.matcher(text).find())
                || KERNEL.matcher(text).find()
                || ADDRESS_SPACE.matcher(text).find())
            && !DIAGNOSTIC.matcher(text).find();
    return isSource
        ? List.of(new Excerpt(this, 1, text, label.equals("clcpp") ? ".clcpp" : ".cl"))
        : List.of();
  }

  @Override
  public Optional<LitOutput.Function> functionIn(String text) {
    return KERNEL_NAME
        .matcher(text)
        .results()
        .map(head -> new LitOutput.Function(head.group(1), true))
        .findFirst();
  }

  @Override
  public boolean takes(String suffix) {
    return suffixes().contains(suffix) || CFamilyKind.C.takes(suffix);
  }

  @Override
  public boolean standsAlone(String suffix) {
    return suffixes().contains(suffix) || CFamilyKind.C.standsAlone(suffix);
  }

  @Override
  public String resultSuffix(String suffix) {
    return CFamilyKind.C.resultSuffix(suffix);
  }

  @Override
  public String markdownLabel(String suffix) {
    return suffix.equals(".cl") || CFamilyKind.C.hasSuffix(suffix) ? "c" : "cpp";
  }

  @Override
  public TestRunner equip(TestRunner runner, Input input) {
    return CFamilyKind.C.equip(runner, input);
  }

  @Override
  public boolean isFaultyIn(Trial trial, TestSetup setup) throws InterruptedException {
    return new ClangFaults(setup.runner(), setup.limitsAfter(trial), FrontEnd.OPENCL)
        .rejects(trial);
  }

  @Override
  public List<Word> wordsIn(String text) {
    List<Word> words = new ArrayList<>(SourceWords.inOpenCl(codeOf(text)));
    launchIn(text)
        .map(
            launch ->
                new Word(LaunchComment.offsetOfKernelIn(text), launch.kernel(), Word.Place.OWN))
        .ifPresent(words::add);
    return words;
  }

  @Override
  public List<byte[]> launched(TestSetup setup, Command command) throws InterruptedException {
    return new LaunchFiles(setup, command).texts().stream().map(ByteText::of).toList();
  }

  @Override
  public String codeOf(String text) {
    return LaunchComment.sourceOf(text);
  }

  @Override
  public Optional<String> launchOf(String text, String file) {
    return launchIn(text).map(launch -> SimFile.print(file, launch));
  }

  private static Optional<Launch> launchIn(String text) {
    try {
      return LaunchComment.launchOf(text);
    } catch (SyntaxException e) {
      throw UserError.badInput(
          "the launch at the end of the source cannot be read at " + e.getMessage());
    }
  }

  @Override
  public InputProfile profile(TestSetup setup) {
    return InputProfile.of(Sample.Format.OPENCL_C, setup.input().text());
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) {
    LoadedSource source = LoadedSource.ofOpenCl(setup);
    return DeviceStage.comparisonIn(command).isPresent() ? new LoadedKernel(setup, source) : source;
  }
}
