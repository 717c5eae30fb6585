package reduce.workflow.kinds;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import reduce.oracles.spi.Tool;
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
        kind.isBinary(bytes)
            ? kind.binaryForm().orElseThrow().suffix()
            : kind.suffixes().stream().findFirst().orElse("");
    return new Input("module" + suffix, bytes, kind, home);
  }

  /** The kind of a text that has no code that is known here. */
  public InputKind plainText() {
    return all.get(all.size() - 1);
  }

  public boolean hasKnownSuffix(String word) {
    return all.stream().anyMatch(kind -> kind.hasSuffix(FileNames.suffix(word)));
  }

  /** Of the files that a tool is given, the last of the sort that it compiles. */
  public Optional<String> likeliestInput(List<String> paths, Tool tool) {
    return paths.stream()
        .reduce((earlier, later) -> rankOf(earlier, tool) > rankOf(later, tool) ? earlier : later);
  }

  /** A compiler of source reads headers, and modules of libraries, besides its input. */
  private int rankOf(String path, Tool tool) {
    String suffix = FileNames.suffix(path);
    return all.stream()
        .filter(kind -> kind.hasSuffix(suffix) && kind.standsAlone(suffix))
        .mapToInt(kind -> kind.binaryForm().isEmpty() == tool.compilesSource() ? 2 : 1)
        .max()
        .orElse(0);
  }

  /** Whether a suffix chooses between the two forms of a kind. */
  public boolean choosesForm(String suffix) {
    return all.stream().anyMatch(kind -> kind.binaryForm().isPresent() && kind.hasSuffix(suffix));
  }

  /** Whether a text is a Markdown report, of which only code may be reduced. */
  public boolean isReport(String text, String suffix) {
    return Markdown.isReport(text, suffix);
  }

  /** The pieces of code in a text, which may be code itself, a log or a report. */
  public List<Excerpt> codeIn(String text, String suffix) {
    if (isReport(text, suffix)) {
      return codeInReport(text).stream().map(this::bySuffix).toList();
    }
    List<Excerpt> found = first(kind -> kind.codeOfFile(text, suffix));
    if (found.isEmpty() && Markdown.mayHaveCodeBlocks(text)) {
      found = ofKnownLanguages(codeInBlocks(text));
    }
    return found.isEmpty() ? ofKnownLanguages(codeAmid(text)) : found;
  }

  /** A block that only its label tells from plain text has the kind of its suffix. */
  private Excerpt bySuffix(Excerpt block) {
    return all.stream()
        .filter(
            kind -> block.kind().equals(plainText()) && kind.suffixes().contains(block.suffix()))
        .findFirst()
        .map(kind -> new Excerpt(kind, block.line(), block.text(), block.suffix()))
        .orElse(block);
  }

  /** Outside the blocks, only a module or what {@code cat} shows can be told from the prose. */
  private List<Excerpt> codeInReport(String text) {
    List<Excerpt> blocks = codeInBlocks(text);
    if (!ofKnownLanguages(blocks).isEmpty()) {
      return blocks;
    }
    boolean hasBlocks = !Markdown.codeBlocks(text).isEmpty();
    Stream<Excerpt> outside =
        codeAmid(text).stream()
            .filter(
                excerpt ->
                    excerpt.kind().binaryForm().isPresent() || (!hasBlocks && excerpt.line() > 1));
    return Stream.concat(blocks.stream(), outside).toList();
  }

  private List<Excerpt> ofKnownLanguages(List<Excerpt> excerpts) {
    return excerpts.stream().filter(excerpt -> !excerpt.kind().equals(plainText())).toList();
  }

  private List<Excerpt> codeInBlocks(String text) {
    return Markdown.codeBlocks(text).stream().flatMap(block -> codeAmid(block).stream()).toList();
  }

  private List<Excerpt> codeAmid(String text) {
    return codeAmid(new Markdown.CodeBlock(1, "", text));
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
