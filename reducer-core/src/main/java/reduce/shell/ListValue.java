package reduce.shell;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A flag's value as a list: {@code a,b}, or a pipeline such as {@code
 * function(a<x;y>,repeat<2>(b))}.
 *
 * @param elements in their order; one if the value is no list
 */
record ListValue(List<Element> elements) {
  private static final int DEEPEST = 32;

  /**
   * An element, or a parameter of one.
   *
   * @param start where it is in the value, by which it is known
   * @param inner what it has in round brackets, if it has those
   */
  record Element(int start, String name, List<Element> parameters, Optional<ListValue> inner) {
    /** Such an adaptor only runs its passes again, so they can stand in its place. */
    boolean repeats() {
      return inner.isPresent() && (name.equals("repeat") || name.equals("devirt"));
    }

    boolean isAdaptor() {
      return inner.isPresent();
    }

    /** The level in {@code default<O2>} and the count in {@code repeat<2>} cannot go. */
    List<Element> optionalParameters() {
      return parameters.stream()
          .filter(parameter -> !parameter.name.matches("O[0-3sz]|\\d*"))
          .toList();
    }
  }

  static ListValue of(String value) {
    return parse(value, 0, value.length(), 0);
  }

  private static ListValue parse(String value, int from, int to, int depth) {
    List<Element> elements = new ArrayList<>();
    for (int[] span : split(value, from, to, ',')) {
      elements.add(element(value, span[0], span[1], depth));
    }
    return new ListValue(elements);
  }

  private static Element element(String value, int from, int to, int depth) {
    Matcher parts =
        Pattern.compile("([\\w-]+)(?:<([^()]*)>)?(?:\\((.*)\\))?").matcher(value).region(from, to);
    if (depth > DEEPEST || !parts.matches() || "".equals(parts.group(2))) {
      return new Element(from, value.substring(from, to), List.of(), Optional.empty());
    }
    List<Element> parameters =
        parts.group(2) == null
            ? List.of()
            : split(value, parts.start(2), parts.end(2), ';').stream()
                .map(
                    span ->
                        new Element(
                            span[0],
                            value.substring(span[0], span[1]),
                            List.of(),
                            Optional.<ListValue>empty()))
                .toList();
    return new Element(
        from,
        parts.group(1),
        parameters,
        Optional.ofNullable(parts.group(3))
            .map(any -> parse(value, parts.start(3), parts.end(3), depth + 1)));
  }

  /** The starts and ends of the parts between the separators that no bracket holds. */
  private static List<int[]> split(String value, int from, int to, char separator) {
    List<int[]> spans = new ArrayList<>();
    int start = from;
    int open = 0;
    for (int at = from; at < to; at++) {
      char next = value.charAt(at);
      open += next == '(' || next == '<' ? 1 : next == ')' || next == '>' ? -1 : 0;
      if (next == separator && open == 0) {
        spans.add(new int[] {start, at});
        start = at + 1;
      }
    }
    spans.add(new int[] {start, to});
    return spans;
  }

  /** The elements at every depth. */
  Stream<Element> all() {
    return elements.stream()
        .flatMap(
            element ->
                Stream.concat(Stream.of(element), element.inner.stream().flatMap(ListValue::all)));
  }

  /**
   * The text without some elements and parameters; empty if none is left. An adaptor goes with its
   * last pass, and one that repeats leaves its passes behind.
   */
  Optional<String> without(Set<Integer> starts) {
    List<String> kept =
        elements.stream().flatMap(element -> print(element, starts).stream()).toList();
    return kept.isEmpty() ? Optional.empty() : Optional.of(String.join(",", kept));
  }

  private static Optional<String> print(Element element, Set<Integer> gone) {
    if (gone.contains(element.start)) {
      return element.inner.filter(any -> element.repeats()).flatMap(inner -> inner.without(gone));
    }
    String parameters =
        element.parameters.stream()
            .filter(parameter -> !gone.contains(parameter.start))
            .map(Element::name)
            .collect(joining(";"));
    String head = element.name + (parameters.isEmpty() ? "" : "<" + parameters + ">");
    return element.inner.isEmpty()
        ? Optional.of(head)
        : element.inner.get().without(gone).map(inner -> head + "(" + inner + ")");
  }
}
