package reduce.workflow.kinds.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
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
  private static final List<String> SHADERS = List.of(".metal", ".wgsl", ".slang");

  @Override
  public KindNames names() {
    return new KindNames("text", "text", List.of(), "//");
  }

  @Override
  public List<Excerpt> codeAmid(String text, String label) {
    return BlockLabels.suffixOf(label, text).stream()
        .map(suffix -> new Excerpt(this, 1, text, suffix))
        .toList();
  }

  @Override
  public boolean hasSuffix(String suffix) {
    return SHADERS.contains(suffix);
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
    return hasSuffix(suffix);
  }

  @Override
  public String resultSuffix(String suffix) {
    return suffix.matches("\\.\\w+") ? suffix : ".txt";
  }

  @Override
  public String markdownLabel(String suffix) {
    return hasSuffix(suffix) ? suffix.substring(1) : "text";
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
    Encoder encoder =
        hasSuffix(FileNames.suffix(setup.input().name()))
            ? ShaderEncoder.keepingMarksOf(setup.input().text())
            : Encoder.PLAIN;
    return original ->
        List.of(
            () ->
                Optional.of(new Representation("text", lines, encoder, encoder, false, false, "")));
  }
}
