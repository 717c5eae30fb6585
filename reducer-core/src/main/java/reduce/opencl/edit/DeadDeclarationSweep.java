package reduce.opencl.edit;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Expressions;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Splice;
import reduce.opencl.syntax.Symbol;

/**
 * Repair: deletes the declarations that an edit has left unused, and those that only they used.
 *
 * <p>This class is not public API.
 */
public final class DeadDeclarationSweep {
  private static final Set<String> HIDING = Keywords.words("static inline __inline__");

  private final Set<Integer> onceNeeded = new HashSet<>();
  private final boolean keepsFunctions;
  private final Set<Node> dead = new HashSet<>();
  private final BitSet gone = new BitSet();
  private final List<Splice> splices = new ArrayList<>();

  private DeadDeclarationSweep(Source before, boolean keepsFunctions) {
    this.keepsFunctions = keepsFunctions;
    for (Symbol symbol : before.symbols()) {
      if (!symbol.uses().isEmpty()) {
        symbol.names().forEach(name -> onceNeeded.add(id(name)));
      }
    }
  }

  static Source of(Source before, Source after, boolean keepsFunctions) {
    DeadDeclarationSweep sweep = new DeadDeclarationSweep(before, keepsFunctions);
    List<Symbol> latestFirst = new ArrayList<>(after.symbols());
    Collections.reverse(latestFirst);
    boolean swept = true;
    while (swept) {
      swept = latestFirst.removeIf(sweep::sweep);
    }
    return Splicer.apply(after, sweep.splices);
  }

  /** Deletes what would keep a function with no callers from being compiled. */
  @SuppressWarnings("exports") // Only the built-in passes call this.
  public static List<Splice> expose(Node function) {
    return Declarations.qualifiers(Declarations.specifiers(function), HIDING)
        .map(Splice::delete)
        .toList();
  }

  private static int id(Node name) {
    return name.token(name.anchor()).id();
  }

  /** Deletes a symbol's declarations if it is dead; true if it needs no further look. */
  private boolean sweep(Symbol symbol) {
    if (!isDead(symbol) || !onceNeeded.contains(id(symbol.name()))) {
      return false;
    }
    List<Node> owners = symbol.names().stream().map(Declarations::owner).toList();
    if (keepsFunctions && owners.stream().anyMatch(owner -> owner.is(NodeKind.FUNCTION))) {
      owners.stream()
          .filter(Declarations::isOutermost)
          .map(DeadDeclarationSweep::expose)
          .forEach(splices::addAll);
      return true;
    }
    List<Splice> deletions = symbol.names().stream().flatMap(n -> deletion(n).stream()).toList();
    deletions.forEach(deletion -> gone.set(deletion.from(), deletion.to()));
    splices.addAll(deletions);
    return !deletions.isEmpty();
  }

  private boolean isDead(Symbol symbol) {
    return !symbol.hasHiddenUses()
        && symbol.uses().stream().allMatch(use -> gone.get(use.anchor()) || isInOwn(symbol, use));
  }

  private static boolean isInOwn(Symbol symbol, Node use) {
    return !symbol.isVariable()
        && symbol.names().stream().anyMatch(name -> extent(name).contains(use));
  }

  private static Node extent(Node name) {
    Node owner = Declarations.owner(name);
    return owner.is(NodeKind.FUNCTION) ? owner : Declarations.declarator(name);
  }

  private Optional<Splice> deletion(Node name) {
    Node owner = Declarations.owner(name);
    Symbol symbol = name.symbol().orElseThrow();
    Node declarator = Declarations.declarator(name);
    boolean isSpare =
        switch (symbol.role()) {
          case FUNCTION -> !Declarations.isDeclared(name, "kernel");
          case PARAMETER -> isOfLoneFunction(owner);
          case VARIABLE -> !symbol.isLocal() || Expressions.isPure(declarator);
          case TYPEDEF -> Declarations.hasSeveralDeclarators(owner) || areAllDead(owner);
          case TAG, ENUMERATOR ->
              owner.is(NodeKind.DECLARATION)
                  && owner.child(NodeKind.DECLARATOR).isEmpty()
                  && areAllDead(owner);
          default -> false;
        };
    if (!isSpare) {
      return Optional.empty();
    }
    if (owner.is(NodeKind.PARAMETER)) {
      return Optional.of(Splice.dropItem(owner));
    }
    return Optional.of(
        areAllDead(owner) && (!symbol.isVariable() || Expressions.isPure(owner))
            ? Splice.dropStatement(owner)
            : Splice.dropItem(declarator));
  }

  private boolean areAllDead(Node declaration) {
    // Symbols die from the last to the first, so the first is the likeliest to live.
    return dead.contains(declaration)
        || (Declarations.symbols(declaration).allMatch(this::isDead) && dead.add(declaration));
  }

  private static boolean isOfLoneFunction(Node parameter) {
    Node function = parameter.parent().parent().parent();
    return function.is(NodeKind.FUNCTION) && new FunctionDefinition(function).standsAlone();
  }
}
