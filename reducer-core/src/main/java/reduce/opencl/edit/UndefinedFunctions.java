package reduce.opencl.edit;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Symbol;

/**
 * Finds calls of functions that have no body, which a compiler with no linker need not accept.
 *
 * <p>This class is not public API.
 */
public final class UndefinedFunctions {
  private static final Pattern HIDES_CODE = Pattern.compile("#\\s*(?:include|define)");

  private UndefinedFunctions() {}

  /** Whether a function has lost its body, or the prototype of a builtin has lost its meaning. */
  public static boolean areNew(Source before, Source after) {
    List<Symbol> now = in(after);
    if (now.isEmpty()) {
      return false;
    }
    Set<String> defined = before.functions().map(f -> f.name().text()).collect(toSet());
    List<Symbol> had = in(before);
    Set<String> builtins =
        had.stream()
            .filter(UndefinedFunctions::isOverloadable)
            .map(UndefinedFunctions::name)
            .collect(toSet());
    boolean losesBody = now.stream().anyMatch(function -> defined.contains(name(function)));
    // Preprocessing brings prototypes to light, and renaming can swap two names.
    boolean mayBeRevealed = !losesBody && HIDES_CODE.matcher(before.toString()).find();
    return !mayBeRevealed
        && countOrdinary(now, builtins, defined) > countOrdinary(had, builtins, defined);
  }

  private static long countOrdinary(List<Symbol> all, Set<String> builtins, Set<String> defined) {
    return all.stream()
        .filter(function -> !name(function).startsWith("__") || defined.contains(name(function)))
        .filter(function -> !isOverloadable(function) || !builtins.contains(name(function)))
        .count();
  }

  private static List<Symbol> in(Source source) {
    return source
        .symbols(Symbol.Role.FUNCTION)
        .filter(Symbol::isUsed)
        .filter(function -> function.names().stream().noneMatch(UndefinedFunctions::hasBody))
        .toList();
  }

  private static boolean hasBody(Node name) {
    return Declarations.owner(name).is(NodeKind.FUNCTION);
  }

  /** This is how OpenCL's headers declare a builtin. */
  private static boolean isOverloadable(Symbol function) {
    return Declarations.owner(function.name())
        .walk(NodeKind.ATTRIBUTE)
        .anyMatch(attribute -> attribute.spelling().contains("overloadable"));
  }

  private static String name(Symbol function) {
    return function.name().text();
  }
}
