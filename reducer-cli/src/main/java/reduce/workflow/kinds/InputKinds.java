package reduce.workflow.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import reduce.workflow.files.FileNames;

/**
 * Tells the kind of a file. This is the one place that does.
 *
 * @param all asked in this order. The last takes whatever text the others leave
 */
public record InputKinds(List<InputKind> all) {
  public Optional<InputKind> ofBinary(byte[] start) {
    return all.stream().filter(kind -> kind.isBinary(start)).findFirst();
  }

  /** The kind of a file that a tool wrote or a bundle holds, and that needs no cleaning. */
  public InputKind of(String name, byte[] bytes) {
    return ofBinary(bytes)
        .orElseGet(
            () ->
                codeIn(new String(bytes, UTF_8), FileNames.suffix(name)).stream()
                    .map(Excerpt::kind)
                    .findFirst()
                    .orElse(plainText()));
  }

  /** What a tool has made on the way, as an input. */
  public Input module(byte[] bytes, Path home) {
    InputKind kind = of("module", bytes);
    String suffix =
        kind.isBinary(bytes) ? kind.binaryForm().orElseThrow().suffix() : kind.suffixes().get(0);
    return new Input("module" + suffix, bytes, kind, home);
  }

  /** The kind of a text that has no code that is known here. */
  public InputKind plainText() {
    return all.get(all.size() - 1);
  }

  public boolean hasKnownSuffix(String word) {
    return all.stream().anyMatch(kind -> kind.hasSuffix(FileNames.suffix(word)));
  }

  /** Whether a suffix chooses between the two forms of a kind. */
  public boolean choosesForm(String suffix) {
    return all.stream().anyMatch(kind -> kind.binaryForm().isPresent() && kind.hasSuffix(suffix));
  }

  /** The pieces of code in a text, which may be code itself, a log or a report. */
  public List<Excerpt> codeIn(String text, String suffix) {
    List<Excerpt> found = new ArrayList<>();
    if (!text.stripLeading().startsWith("```")) {
      found.addAll(first(kind -> kind.codeOfFile(text, suffix)));
    }
    if (found.isEmpty() && Markdown.mayHaveCodeBlocks(text)) {
      for (Markdown.CodeBlock block : Markdown.codeBlocks(text)) {
        found.addAll(codeAmid(block));
      }
    }
    return found.isEmpty() ? codeAmid(new Markdown.CodeBlock(1, "", text)) : found;
  }

  private List<Excerpt> codeAmid(Markdown.CodeBlock block) {
    return Transcript.split(block).stream()
        .flatMap(
            part ->
                first(kind -> kind.codeAmid(part.text(), part.label())).stream()
                    .map(excerpt -> excerpt.movedDown(part.line() - 1)))
        .toList();
  }

  private List<Excerpt> first(Function<InputKind, List<Excerpt>> search) {
    return all.stream().map(search).filter(found -> !found.isEmpty()).findFirst().orElse(List.of());
  }
}
