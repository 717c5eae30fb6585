package reduce.opencl.trace;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import reduce.opencl.edit.Source;
import reduce.opencl.parse.Parser;
import reduce.opencl.passes.Suspects;
import reduce.opencl.preprocess.Environment;
import reduce.opencl.preprocess.Flattened;
import reduce.opencl.preprocess.Preprocessor;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Place;
import reduce.opencl.syntax.Token;
import reduce.opencl.trace.EnclosingDeclarations.Owner;
import reduce.origin.OriginTrace;
import reduce.origin.Shortlist;
import reduce.origin.SourceLocation;
import reduce.origin.SourceLocation.Role;

/**
 * Traces a reduced source back, by the places that its tokens carry.
 *
 * @param result what edits have made of the original
 * @param failure what the tool printed on the original
 */
public record SourceTracer(Source original, Source result, String failure) {
  /** A token that is left, and its position in the source before any shrinking. */
  private record Remnant(Place place, int position, double weight) {}

  private record Line(String file, int number, Owner owner) {}

  /** The likeliest places of the trigger, if the search itself followed the directives. */
  public List<OriginTrace> throughDirectives(Environment environment) {
    List<Token> given = original.tokens();
    if (given.stream().noneMatch(Token::isDirective) && environment.addsNothing()) {
      return trace(original.tree(), given, Remnant::place);
    }
    List<Token> flat = new ArrayList<>(Preprocessor.flatten(given, environment).whole());
    flat.add(given.get(given.size() - 1));
    return trace(Parser.parse(flat, environment.dialect()), flat, Remnant::place);
  }

  /** The same, if the original is what clang made of a source. */
  public List<OriginTrace> throughClang(Flattened flat, String source, Environment environment) {
    MacroFinder macros = new MacroFinder(source, environment);
    List<Token> tokens = original.tokens();
    return trace(
        original.tree(),
        tokens,
        remnant -> {
          int line = remnant.place().line();
          int from = remnant.position();
          while (from > 0 && lineOf(tokens.get(from - 1)) == line) {
            from--;
          }
          int to = remnant.position();
          while (to < tokens.size() - 1 && lineOf(tokens.get(to)) == line) {
            to++;
          }
          return macros.refine(
              flat.placeOf(line), tokens.subList(from, to), remnant.position() - from);
        });
  }

  private static int lineOf(Token token) {
    return requireNonNull(token.place()).line();
  }

  private List<OriginTrace> trace(Node tree, List<Token> tokens, Function<Remnant, Place> written) {
    Map<Line, List<Remnant>> lines = new LinkedHashMap<>();
    for (Remnant remnant : remnants(tokens)) {
      Owner owner =
          remnant.position() < 0 ? Owner.NONE : EnclosingDeclarations.at(tree, remnant.position());
      Line line = new Line(remnant.place().file(), remnant.place().line(), owner);
      lines.computeIfAbsent(line, first -> new ArrayList<>()).add(remnant);
    }
    Shortlist shortlist = new Shortlist();
    lines.forEach(
        (line, remnants) -> {
          Remnant heaviest =
              remnants.stream().max(Comparator.comparingDouble(Remnant::weight)).orElseThrow();
          shortlist.add(
              line.owner(),
              remnants.stream().mapToDouble(Remnant::weight).sum(),
              () -> trail(line.owner(), written.apply(heaviest)));
        });
    return shortlist.trails();
  }

  /** The position is negative in a branch of an {@code #if} that only the compiler takes. */
  private List<Remnant> remnants(List<Token> tokens) {
    Set<Place> left = new HashSet<>();
    result.tokens().stream().map(Token::place).filter(p -> p != null).forEach(left::add);
    Map<Place, Integer> positions = new HashMap<>();
    for (int position = 0; position < tokens.size(); position++) {
      Place place = tokens.get(position).place();
      if (place != null && left.contains(place)) {
        positions.putIfAbsent(place, position);
      }
    }
    TriggerWeights weights = new TriggerWeights(new Suspects(failure));
    List<Remnant> remnants = new ArrayList<>();
    for (Node node : result.tree().walk().toList()) {
      Token token = node.token(node.anchor());
      Place place = token.place();
      if (place != null) {
        int position = positions.getOrDefault(place, -1);
        double weight = weights.of(node, (position < 0 ? token : tokens.get(position)).text());
        if (weight > 0) {
          remnants.add(new Remnant(place, position, weight));
        }
      }
    }
    return remnants;
  }

  private static OriginTrace trail(Owner owner, Place place) {
    List<SourceLocation> spots = new ArrayList<>();
    spots.add(new SourceLocation(owner.role(), owner.name(), place.file(), place.line()));
    Place.Body macro = place.macro();
    if (macro != null) {
      spots.add(
          new SourceLocation(Role.MACRO, macro.name(), macro.place().file(), macro.place().line()));
    }
    return new OriginTrace(spots, "");
  }
}
