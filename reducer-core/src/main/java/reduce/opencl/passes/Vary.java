package reduce.opencl.passes;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Precedence;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Token;

/** Variations: a like type, address space or operator, or no qualifier or parentheses. */
public record Vary() implements Pass<Source, Rewrite> {
  private static final Map<String, String> ALIKE =
      pairs(
          "char:int uchar:uint short:int ushort:uint long:int ulong:uint size_t:uint bool:int"
              + " half:float double:float uint:int atomic_float:atomic_int atomic_double:atomic_int"
              + " atomic_long:atomic_int atomic_ulong:atomic_uint"
              + " local:global constant:global generic:global read_write:read_only"
              + " +:^ -:+ *:+ /:* %:& <<:+ >>:+ <:!= >:!= <=:< >=:> ==:< &&:& ||:|"
              + " +=:^= -=:+= *=:+= /=:*=");

  /** These seldom matter, and a failure that outlasts the change is the more general for it. */
  private static final Map<String, String> USUAL = pairs("int:long float:int global:local");

  private static Map<String, String> pairs(String text) {
    return Stream.of(text.split(" "))
        .map(pair -> pair.split(":"))
        .collect(toMap(pair -> pair[0], pair -> pair[1]));
  }

  @Override
  public Stream<Edit<Rewrite>> edits(Source edited) {
    // The same tokens, with the blanks that they print with.
    Source source = Source.of(edited.toString(), edited.dialect());
    Map<String, List<Node>> words =
        source
            .tree()
            .walk()
            .filter(Vary::isWord)
            .collect(groupingBy(Vary::spelling, LinkedHashMap::new, toList()));
    Stream<Edit<Rewrite>> parentheses =
        source
            .nodes(NodeKind.PARENTHESES)
            .filter(node -> Precedence.of(node.child(0)) >= Precedence.neededAt(node))
            .map(
                node ->
                    edit(
                        quoted(node),
                        quoted(node.child(0)),
                        0.8,
                        Splice.hoist(node.child(0), node)));
    return Stream.concat(words.values().stream().flatMap(Vary::ofWord), parentheses);
  }

  private static boolean isWord(Node node) {
    return switch (node.kind()) {
      case QUALIFIER, ATTRIBUTE, TYPE_NAME, BINARY, ASSIGNMENT -> true;
      default -> false;
    };
  }

  private static String spelling(Node word) {
    return word.kind().isExpression() ? word.text() : quoted(word);
  }

  private static String quoted(Node node) {
    return node.tokens().stream()
        .map(token -> token.space() + token.text())
        .collect(joining())
        .replaceAll("\\s+", " ")
        .strip();
  }

  private static Stream<Edit<Rewrite>> ofWord(List<Node> all) {
    Node first = all.get(0);
    String word = spelling(first);
    String plain = Keywords.plain(word);
    if (Keywords.isVector(word)) {
      return Stream.of(respell(all, first.type().element().name(), 0.7));
    }
    if (ALIKE.containsKey(plain)) {
      return Stream.of(
          respell(
              all,
              ALIKE.get(plain),
              first.kind().isExpression() ? 0.4 : plain.equals("uint") ? 0.5 : 0.7));
    }
    if (USUAL.containsKey(plain)) {
      return Stream.of(respell(all, USUAL.get(plain), 0.2));
    }
    return (first.is(NodeKind.QUALIFIER) || first.is(NodeKind.ATTRIBUTE))
            && !plain.matches("typedef|kernel")
        ? Stream.of(edit(word, "", 0.6, all.stream().map(Vary::delete).toList()))
        : Stream.empty();
  }

  /** If the word starts a line, the next token takes its place, so that no lines are joined. */
  private static Splice delete(Node word) {
    return word.from() == 0 || word.token(word.from()).space().contains("\n")
        ? new Splice(word.from(), word.to() + 1, List.of(word.token(word.to()).withId(Token.NEW)))
        : Splice.delete(word);
  }

  private static Edit<Rewrite> respell(List<Node> all, String other, double risk) {
    List<Splice> splices =
        all.stream()
            .map(
                node ->
                    node.length() > 1 && !node.kind().isExpression()
                        ? Splice.replace(node, other)
                        : Splice.respell(node, other))
            .toList();
    return edit(spelling(all.get(0)), other, risk, splices);
  }

  private static Edit<Rewrite> edit(String from, String to, double risk, List<Splice> splices) {
    return new Edit<>(from, to, risk, new Rewrite(splices, Rewrite.Repair.MEND));
  }
}
