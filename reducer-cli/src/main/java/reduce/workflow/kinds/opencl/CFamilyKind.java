package reduce.workflow.kinds.opencl;

import java.util.List;
import java.util.stream.Stream;
import reduce.opencl.syntax.Dialect;
import reduce.oracles.UserError;
import reduce.oracles.judge.TestRunner;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.words.SourceWords;
import reduce.words.Word;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.KindNames;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.kinds.text.TextKind;

/** The languages besides OpenCL C that its parser reads. Only a suffix tells them from text. */
public enum CFamilyKind implements InputKind {
  C("C", Dialect.C, "c", ".c .i .h"),
  CPP("C++", Dialect.CPP, "c++", ".cpp .cc .cxx .c++ .cp .C .CPP .CC .CXX .ii .hpp .hh"),
  CUDA("CUDA", Dialect.CUDA, "cuda", ".cu .cuh"),
  HIP("HIP", Dialect.CUDA, "hip", ".hip"),
  HLSL("HLSL", Dialect.HLSL, "hlsl", ".hlsl .hlsli"),
  GLSL("GLSL", Dialect.GLSL, "", ".glsl .comp .vert .geom .frag .tesc .tese .rgen .rchit .rmiss");

  private static final TextKind TEXT = new TextKind();

  private final String title;
  private final Dialect dialect;

  /** What clang's {@code -x} calls it; empty if clang cannot read it. */
  private final String inClang;

  private final String suffixes;

  CFamilyKind(String title, Dialect dialect, String inClang, String suffixes) {
    this.title = title;
    this.dialect = dialect;
    this.inClang = inClang;
    this.suffixes = suffixes;
  }

  @Override
  public KindNames names() {
    return new KindNames("source", title, List.of(suffixes.split(" ")), "//");
  }

  /** A header of C may be part of a source in any of these languages. */
  @Override
  public boolean takes(String suffix) {
    return Stream.of(values()).anyMatch(kind -> kind.hasSuffix(suffix));
  }

  @Override
  public boolean standsAlone(String suffix) {
    return takes(suffix) && !List.of(".h", ".hpp", ".hh", ".cuh", ".hlsli").contains(suffix);
  }

  @Override
  public boolean isReducedAfterItsIr() {
    return true;
  }

  @Override
  public String resultSuffix(String suffix) {
    return TEXT.resultSuffix(suffix);
  }

  @Override
  public String markdownLabel(String suffix) {
    return switch (this) {
      case C -> "c";
      case CPP, CUDA, HIP -> "cpp";
      case HLSL -> "hlsl";
      case GLSL -> "glsl";
    };
  }

  @Override
  public TestRunner equip(TestRunner runner, Input input) {
    return TEXT.equip(runner, input);
  }

  @Override
  public UserError noToolFor(String name) {
    return TEXT.noToolFor(name);
  }

  /** The parser may miss a declaration, so every name that is no keyword may be the user's. */
  @Override
  public List<Word> wordsIn(String text) {
    return SourceWords.inPlainText(text).stream()
        .filter(word -> !dialect.isReserved(word.text()))
        .toList();
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) {
    Stage reader = command.readingStage();
    String flags = " " + String.join(" ", reader.arguments()) + " ";
    if (flags.matches(".* (?:-x ?cl(?:cpp)? |--?cl-std=).*")
        || setup.host().toolOf(reader).needsDefinitions()) {
      return LoadedSource.ofOpenCl(setup);
    }
    CFamilyKind language =
        Stream.of(values())
            .filter(kind -> flags.replace(" -x ", " -x").contains(" -x" + kind.inClang + " "))
            .findFirst()
            .orElse(this == C && reader.program().contains("++") ? CPP : this);
    return new LoadedSource(setup, language.dialect, language.inClang);
  }
}
