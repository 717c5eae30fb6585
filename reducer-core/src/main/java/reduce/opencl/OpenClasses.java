package reduce.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;

/** Makes a class a struct with no access labels, so that any code may use its members. */
final class OpenClasses implements Pass<Source, Rewrite> {
  @Override
  public Stream<Edit<Rewrite>> edits(Source source) {
    return source.nodes(Kind.MEMBERS).flatMap(OpenClasses::open);
  }

  static boolean isAccessLabel(Node member) {
    return member.is(Kind.DIRECTIVE) && member.token(member.to() - 1).is(":");
  }

  private static Stream<Edit<Rewrite>> open(Node members) {
    List<Splice> splices = new ArrayList<>();
    members.children().stream()
        .filter(OpenClasses::isAccessLabel)
        .map(Splice::delete)
        .forEach(splices::add);
    if (splices.isEmpty()) {
      return Stream.empty();
    }
    if (members.parent().text().equals("class")) {
      splices.add(Splice.respell(members.parent(), "struct"));
    }
    return Stream.of(Rewrite.edit(members, "", 0.02, splices));
  }
}
