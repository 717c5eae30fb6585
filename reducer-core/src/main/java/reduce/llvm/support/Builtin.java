package reduce.llvm.support;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Operand;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Scope;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;

/** The declaration of a builtin, with all that tools expect to go with its name. */
record Builtin(Function function, Scope module) {
  private static final Pattern RESERVED =
      Pattern.compile("@(?:_Z(\\d{1,3}))?(__(?:spirv|builtin)_\\w*)");
  private static final Symbol USERS_TYPE = new Symbol("%T");
  private static final Set<String> IN_MEMORY = Set.of("sret", "byval", "byref");

  /**
   * What must stay of a name for its declaration to need no definition. The rest may be the user's
   * words, or the types of an overload.
   */
  static String meaning(Symbol name) {
    Matcher reserved = RESERVED.matcher(name.text());
    if (!reserved.lookingAt()) {
      return name.looksBuiltin() ? "builtin" : "ordinary";
    }
    String rest = reserved.group(2);
    return reserved.group(1) == null
        ? rest
        : rest.substring(0, Math.min(rest.length(), Integer.parseInt(reserved.group(1))));
  }

  /** Whether this is the same builtin as before, or an overload for the same known structures. */
  boolean standsFor(Builtin old) {
    return knownStructs().equals(old.knownStructs())
        && (!function.name().equals(old.function.name()) || signature().equals(old.signature()))
        && (callsMatch(old.module) || !old.callsMatch(module));
  }

  private List<Term> signature() {
    return terms().map(Builtin::withoutUsersNames).toList();
  }

  private Stream<Term> terms() {
    return Stream.concat(
        Stream.of(function.type()), function.parameters().stream().map(Builtin::passing));
  }

  private List<Term> knownStructs() {
    return module.reachableFrom(terms().flatMap(term -> term.find(Symbol.class).stream())).stream()
        .filter(Symbol::isKnownType)
        .flatMap(name -> module.find(Definition.class, name).stream())
        .filter(type -> type.value() instanceof Type.Struct)
        .flatMap(type -> Stream.of(type.name(), withoutUsersNames(type.value())))
        .toList();
  }

  /**
   * Whether each call passes in memory the arguments that the declaration takes so. Callers that
   * another module shares are not parsed.
   */
  private boolean callsMatch(Scope other) {
    List<Operand> parameters = function.parameters().stream().map(Builtin::passing).toList();
    return parameters.stream().allMatch(parameter -> parameter.attributes().isEmpty())
        || module.referrers(Set.of(function.name())).stream()
            .filter(
                caller ->
                    !Objects.equals(
                        module.entries().get(caller.name()), other.entries().get(caller.name())))
            .flatMap(caller -> caller.find(Operation.class).stream())
            .filter(call -> call.calls(function.name()))
            .map(call -> Terms.only(Operand.class, call.arguments()).stream())
            .map(arguments -> arguments.limit(parameters.size()).map(Builtin::passing).toList())
            .allMatch(parameters::equals);
  }

  /** A parameter or argument with only its type and the attributes that put it in memory. */
  private static Operand passing(Operand operand) {
    List<Term> inMemory = Terms.without(operand.attributes(), kind -> !IN_MEMORY.contains(kind));
    return new Operand(operand.type(), inMemory, operand.type());
  }

  /** The name of any other type is the user's, and must be free to go. */
  private static Term withoutUsersNames(Term term) {
    return term.rewrite(t -> t instanceof Symbol name && !name.isKnownType() ? USERS_TYPE : t);
  }
}
