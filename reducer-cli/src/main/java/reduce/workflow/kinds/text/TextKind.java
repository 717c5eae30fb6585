package reduce.workflow.kinds.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.Encoder;
import reduce.oracles.UserError;
import reduce.oracles.judge.TestRunner;
import reduce.oracles.source.SourceFlags;
import reduce.shell.Command;
import reduce.text.PlainText;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.Excerpt;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;
import reduce.workflow.kinds.KindNames;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Representation;
import reduce.workflow.kinds.TestSetup;

/** Any text at all. */
public record TextKind() implements InputKind {
  private static final List<String> C = List.of(".c", ".i", ".h");
  private static final List<String> CPP = List.of(".cc", ".cpp", ".cxx", ".ii", ".cu", ".hip");
  private static final List<String> SHADERS =
      List.of(".hlsl", ".glsl", ".comp", ".vert", ".geom", ".frag", ".metal", ".wgsl", ".slang");

  private static final List<Pattern> ENTRY_POINT =
      Stream.of(
              "\\bmain\\s*\\(",
              "\\[\\s*numthreads\\s*\\([^]]+]\\s*[\\[\\w]",
              "\\[\\s*shader\\s*\\(")
          .map(mark -> Pattern.compile("(?m)^(?:(?!//).)*?" + mark))
          .toList();

  /** The strings and comments in files with these suffixes are not searched for inputs. */
  @Override
  public KindNames names() {
    return new KindNames("text", "text", Stream.concat(C.stream(), CPP.stream()).toList(), "//");
  }

  @Override
  public List<Excerpt> codeAmid(String text, String label) {
    return BlockLabels.suffixOf(label, text).stream()
        .map(suffix -> new Excerpt(this, 1, text, suffix))
        .toList();
  }

  @Override
  public boolean hasSuffix(String suffix) {
    return suffixes().contains(suffix) || SHADERS.contains(suffix);
  }

  @Override
  public boolean takes(String suffix) {
    return hasSuffix(suffix);
  }

  @Override
  public boolean isParsed() {
    return false;
  }

  @Override
  public boolean standsAlone(String suffix) {
    return hasSuffix(suffix) && !suffix.equals(".h");
  }

  @Override
  public String resultSuffix(String suffix) {
    return suffix.matches("\\.\\w+") ? suffix : ".txt";
  }

  @Override
  public String markdownLabel(String suffix) {
    if (SHADERS.contains(suffix)) {
      return suffix.matches("\\.(?:comp|vert|geom|frag)") ? "glsl" : suffix.substring(1);
    }
    return C.contains(suffix) ? "c" : CPP.contains(suffix) ? "cpp" : "text";
  }

  @Override
  public TestRunner equip(TestRunner runner, Input input) {
    return SourceFlags.equip(runner, new String(input.bytes(), UTF_8), input.home());
  }

  @Override
  public UserError noToolFor(String name) {
    return UserError.badInput(
        name + " is not LLVM IR, OpenCL C or SPIR-V; give the failing command with --command");
  }

  /** The representation of an input that another language has had to give up on. */
  public static Optional<Representation> fallback(
      String text, Encoder encoder, boolean isBinary, String reason) {
    Document<?> lines = Document.tolerant(new PlainText(), text);
    String drawback = reason + "; it is reduced as plain text, which gives a larger result";
    return Optional.of(
        new Representation("text", lines, encoder, encoder, isBinary, false, drawback));
  }

  @Override
  public LoadedInput open(TestSetup setup, Command command) {
    Document<?> lines = Document.tolerant(new PlainText(), setup.input().text());
    Encoder encoder = keepingEntryPoint(setup.input());
    return original ->
        List.of(
            () ->
                Optional.of(new Representation("text", lines, encoder, encoder, false, false, "")));
  }

  /** A compiler need not accept a shader that has lost its entry point or its group size. */
  private static Encoder keepingEntryPoint(Input input) {
    List<Pattern> marks =
        ENTRY_POINT.stream()
            .filter(mark -> SHADERS.contains(FileNames.suffix(input.name())))
            .filter(mark -> mark.matcher(input.text()).find())
            .toList();
    return text -> {
      if (!text.isEmpty() && !marks.stream().allMatch(mark -> mark.matcher(text).find())) {
        throw new Encoder.Malformed("the shader has lost its entry point");
      }
      return Encoder.PLAIN.encode(text);
    };
  }
}
