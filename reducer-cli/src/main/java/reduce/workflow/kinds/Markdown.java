package reduce.workflow.kinds;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** The code blocks of a Markdown report. */
final class Markdown {
  private static final Pattern FENCE = Pattern.compile("(?m)^[ >]*(?:```|~~~(?!~*\\^))");
  private static final Pattern UNINDENTED_CODE =
      Pattern.compile("(?m)^(?:#\\s*(?:include|define|if|pragma)\\b|[{}]|\\S.*[;{}]$)");
  private static final Pattern OPENING_FENCE = Pattern.compile("(?m)^[ >]*(?:```|~~~+ *[a-z]+$)");
  private static final Pattern OPENING_SENTENCE =
      Pattern.compile("\\s*+(?:#+ .*\\n\\s*+)?[A-Z][a-z]* [^;{}=\\n]*[.:?!]\\n");
  private static final Pattern INDENTED_CODE = Pattern.compile("(?m)^(?: {4}|\\t).*[;}]$");
  private static final Pattern LABEL = Pattern.compile("[\\w+#-]++(?![./:])");
  private static final Set<String> OWN_SUFFIXES = Set.of(".md", ".markdown");
  private static final Set<String> NEUTRAL_SUFFIXES = Set.of("", ".txt", ".text", ".eml");

  private static final int DEEPEST_NESTING = 50;

  /** A block whose first line of code is at {@code line}, counted from 1. */
  record CodeBlock(int line, String label, String text) {}

  private Markdown() {}

  /** Whether a text is prose around its code. A program may have a fence in a comment. */
  static boolean isReport(String text, String suffix) {
    if (OWN_SUFFIXES.contains(suffix.toLowerCase(Locale.ROOT))) {
      return true;
    }
    boolean isNeutral = NEUTRAL_SUFFIXES.contains(suffix);
    boolean opensWithProse = OPENING_SENTENCE.matcher(text).lookingAt();
    Matcher fence = OPENING_FENCE.matcher(text);
    if (fence.find()) {
      String before = text.substring(0, fence.start());
      return (isNeutral || (opensWithProse && !text.startsWith("#")) || before.isBlank())
          && !UNINDENTED_CODE.matcher(before).find();
    }
    return isNeutral
        && opensWithProse
        && INDENTED_CODE.matcher(text).find()
        && !UNINDENTED_CODE.matcher(text).find();
  }

  /** Without a fence, only prose counts as Markdown: a program has indented lines too. */
  static boolean mayHaveCodeBlocks(String text) {
    return FENCE.matcher(text).find() || !UNINDENTED_CODE.matcher(text).find();
  }

  static List<CodeBlock> codeBlocks(String text) {
    // HTML is left out, so that a fence counts even right after <details>.
    Parser parser =
        Parser.builder()
            .enabledBlockTypes(
                Set.of(
                    FencedCodeBlock.class,
                    IndentedCodeBlock.class,
                    BlockQuote.class,
                    ListBlock.class,
                    Heading.class))
            .maxOpenBlockParsers(DEEPEST_NESTING)
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();
    Collector collector = new Collector();
    parser.parse(text).accept(collector);
    return collector.blocks;
  }

  private static final class Collector extends AbstractVisitor {
    private final List<CodeBlock> blocks = new ArrayList<>();

    @Override
    public void visit(FencedCodeBlock block) {
      // Of a file's name, as in "hlsl:a.hlsl", the suffix is the label.
      Matcher word = LABEL.matcher(block.getInfo().toLowerCase(Locale.ROOT));
      String label = word.find() ? word.group() : "";
      blocks.add(new CodeBlock(lineOf(block) + 1, label, block.getLiteral()));
    }

    @Override
    public void visit(IndentedCodeBlock block) {
      blocks.add(new CodeBlock(lineOf(block), "", block.getLiteral()));
    }

    private static int lineOf(Node node) {
      return node.getSourceSpans().get(0).getLineIndex() + 1;
    }
  }
}
