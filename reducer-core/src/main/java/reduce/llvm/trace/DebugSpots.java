package reduce.llvm.trace;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Modifier;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.model.IrModule;
import reduce.origin.SourceLocation;
import reduce.origin.SourceLocation.Role;

/** Reads files, lines and names from a module's debug info. */
record DebugSpots(IrModule module) {
  /** Ends the walk along a chain of nodes that is a circle. */
  private static final int LONGEST_CHAIN = 1000;

  /** Each step from a node to its users reads the whole module. */
  private static final int MOST_STEPS_TO_A_USER = 5;

  /**
   * The line of an instruction, and of each call that it was inlined at; none if it has no line.
   */
  List<SourceLocation> ofInstruction(List<Term> modifiers) {
    List<SourceLocation> spots = new ArrayList<>();
    for (BracketedList location : chain(attachment(modifiers), "inlinedAt").toList()) {
      List<BracketedList> scopes = chain(linked(location, "scope"), "scope").toList();
      String function =
          scopes.stream()
              .filter(scope -> scope.kind().equals("DISubprogram"))
              .findFirst()
              .map(DebugSpots::nameOf)
              .orElse("");
      Optional<String> file = scopes.stream().flatMap(scope -> fileOf(scope).stream()).findFirst();
      if (file.isPresent() && lineOf(location) > 0) {
        Role role = spots.isEmpty() ? Role.FUNCTION : Role.CALLER;
        spots.add(new SourceLocation(role, function, file.get(), lineOf(location)));
      } else if (spots.isEmpty()) {
        break;
      }
    }
    return spots;
  }

  /** Where a function or a variable is declared. */
  Optional<SourceLocation> ofGlobal(Role role, List<Term> modifiers) {
    return attachment(modifiers)
        .map(node -> linked(node, "var").orElse(node))
        .flatMap(node -> declaration(role, node));
  }

  /** Where a node is declared or, as a pointer type never is, the nearest node that uses it. */
  Optional<SourceLocation> ofNode(Symbol name) {
    Set<Symbol> seen = new HashSet<>(Set.of(name));
    List<Symbol> level = List.of(name);
    for (int step = 0; step <= MOST_STEPS_TO_A_USER && !level.isEmpty(); step++) {
      Optional<SourceLocation> declared =
          level.stream()
              .flatMap(each -> module.node(each).stream())
              .flatMap(node -> declaration(Role.DEBUG_INFO, node).stream())
              .findFirst();
      if (declared.isPresent()) {
        return declared;
      }
      level =
          module.referrers(Set.copyOf(level)).stream()
              .map(Entity::name)
              .filter(user -> user.isMetadata() && seen.add(user))
              .toList();
    }
    return Optional.empty();
  }

  private Optional<SourceLocation> declaration(Role role, BracketedList node) {
    return fileOf(node)
        .filter(file -> lineOf(node) > 0)
        .map(file -> new SourceLocation(role, nameOf(node), file, lineOf(node)));
  }

  private Optional<BracketedList> attachment(List<Term> modifiers) {
    return Terms.modifier(modifiers, Modifier.DEBUG_LOCATION)
        .flatMap(modifier -> nodeOf(modifier.terms().get(modifier.terms().size() - 1)));
  }

  private Stream<BracketedList> chain(Optional<BracketedList> first, String field) {
    return Stream.iterate(first, Optional::isPresent, last -> linked(last.orElseThrow(), field))
        .limit(LONGEST_CHAIN)
        .flatMap(Optional::stream);
  }

  private Optional<BracketedList> linked(BracketedList node, String field) {
    return node.field(field).flatMap(this::nodeOf);
  }

  private Optional<BracketedList> nodeOf(Term term) {
    return term instanceof BracketedList inPlace ? Optional.of(inPlace) : module.node(term);
  }

  private Optional<String> fileOf(BracketedList node) {
    return linked(node, "file").flatMap(file -> string(file, "filename"));
  }

  /** The mangled name has the class and the namespace, which the plain one lacks. */
  private static String nameOf(BracketedList node) {
    return string(node, "linkageName")
        .filter(name -> name.startsWith("_Z"))
        .or(() -> string(node, "name"))
        .orElse("");
  }

  private static int lineOf(BracketedList node) {
    return node.field("line")
        .map(Term::text)
        .filter(digits -> digits.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .orElse(0);
  }

  private static Optional<String> string(BracketedList node, String field) {
    return node.field(field).map(value -> QuotedText.plain(value.text())).filter(s -> !s.isEmpty());
  }
}
