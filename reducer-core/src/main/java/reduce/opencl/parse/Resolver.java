package reduce.opencl.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import reduce.opencl.syntax.Declarations;
import reduce.opencl.syntax.Directive;
import reduce.opencl.syntax.ExpressionTypes;
import reduce.opencl.syntax.FunctionDefinition;
import reduce.opencl.syntax.Keywords;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.NodeKind;
import reduce.opencl.syntax.Symbol;
import reduce.opencl.syntax.Type;

/**
 * Binds each name in a tree to its declaration. Namespaces are seen through. Where the type of an
 * object is not known, its member counts as a use of every member with that name.
 */
public final class Resolver {
  private static final String TAG = "struct ";

  private final List<Symbol> symbols = new ArrayList<>();
  private final Deque<Map<String, Symbol>> scopes = new ArrayDeque<>();
  private final Map<Node, Map<String, Symbol>> membersOfRecord = new HashMap<>();
  private final Map<String, List<Symbol>> membersByName = new HashMap<>();
  private final Set<String> wordsInMacros = new HashSet<>();
  private int openRecords;

  private Resolver() {}

  /** Binds the names, and gives the symbols in the order of their first declarations. */
  public static List<Symbol> resolve(Node file) {
    Resolver resolver = new Resolver();
    resolver.scoped(new HashMap<>(), () -> resolver.visitChildren(file));
    resolver.symbols.stream()
        .filter(symbol -> resolver.wordsInMacros.contains(symbol.name().text()))
        .forEach(Symbol::useInMacro);
    return resolver.symbols;
  }

  private void visit(Node node) {
    switch (node.kind()) {
      case BLOCK, FOR, LAMBDA -> scoped(new HashMap<>(), () -> visitChildren(node));
      case DECLARATION, FUNCTION -> visitDeclaration(node, true);
      case MEMBERS -> visitMembers(node);
      case DECLARED -> declare(node, scopes.element());
      case DIRECTIVE -> visitDirective(node);
      case PARAMETERS -> {
        if (node.parent().is(NodeKind.LAMBDA)) {
          visitChildren(node);
        } else {
          scoped(new HashMap<>(), () -> visitChildren(node));
        }
      }
      default -> {
        visitChildren(node);
        bindUse(node);
      }
    }
  }

  private void visitChildren(Node node) {
    for (Node child : node.children()) {
      visit(child);
    }
  }

  private void scoped(Map<String, Symbol> scope, Runnable visitor) {
    scopes.push(scope);
    visitor.run();
    scopes.pop();
  }

  private void visitDirective(Node directive) {
    visitChildren(directive);
    if (directive.token(directive.from()).isDirective()) {
      Directive.of(directive.token(directive.from()))
          .operands()
          .forEach(word -> wordsInMacros.add(word.text()));
    }
  }

  private void visitDeclaration(Node declaration, boolean withBody) {
    Map<String, Symbol> outer = scopes.element();
    boolean isTemplate = declaration.child(0).is(NodeKind.TEMPLATE_HEAD);
    Map<String, Symbol> own = isTemplate ? new HashMap<>() : outer;
    scopes.push(own);
    for (Node part : declaration.children()) {
      if (!part.is(NodeKind.BLOCK) && !part.is(NodeKind.BASES)) {
        visit(part);
      }
    }
    if (withBody) {
      visitBody(declaration);
    }
    scopes.pop();
  }

  private void visitBody(Node function) {
    if (!function.is(NodeKind.FUNCTION)) {
      return;
    }
    FunctionDefinition definition = new FunctionDefinition(function);
    Map<String, Symbol> scope = new HashMap<>(membersInScopeOf(definition.name()));
    Stream.concat(
            function.children(NodeKind.TEMPLATE_HEAD).flatMap(head -> head.children().stream()),
            definition.parameters().stream())
        .flatMap(Declarations::symbols)
        .forEach(parameter -> scope.put(parameter.name().text(), parameter));
    scopes.push(scope);
    function.children(NodeKind.BASES).forEach(this::visit);
    visitChildren(definition.body());
    scopes.pop();
  }

  /** Methods may use members that are declared after them, so their bodies come last. */
  private void visitMembers(Node members) {
    Map<String, Symbol> scope = new HashMap<>();
    membersOfRecord.put(members.parent(), scope);
    scopes.push(scope);
    openRecords++;
    for (Node member : members.children()) {
      if (member.is(NodeKind.FUNCTION)) {
        visitDeclaration(member, false);
      } else {
        visit(member);
      }
    }
    members.children().forEach(this::visitBody);
    openRecords--;
    scopes.pop();
    // The members of a shader's interface block need no object before them.
    if (!Keywords.isTag(members.parent().text())) {
      scope.forEach(scopes.element()::putIfAbsent);
    }
  }

  private void declare(Node name, Map<String, Symbol> innermost) {
    visitChildren(name);
    Symbol.Role role = roleOf(name);
    Map<String, Symbol> scope = homeOf(name, role, innermost);
    boolean isConstructor = role == Symbol.Role.FUNCTION && Declarations.isSpecialMember(name);
    String key =
        role == Symbol.Role.TAG ? TAG + name.text() : name.text() + (isConstructor ? "()" : "");
    Symbol symbol = scope.get(key);
    if (symbol == null) {
      symbol = new Symbol(role);
      scope.put(key, symbol);
      symbols.add(symbol);
      if (Declarations.owner(name).parent().is(NodeKind.MEMBERS)) {
        membersByName.computeIfAbsent(name.text(), first -> new ArrayList<>()).add(symbol);
      }
    }
    symbol.declareAt(name);
  }

  /** The scope that a name is declared in, which is not always the one that it is written in. */
  private Map<String, Symbol> homeOf(Node name, Symbol.Role role, Map<String, Symbol> innermost) {
    if (membersInScopeOf(name).containsKey(name.text())) {
      return membersInScopeOf(name);
    }
    Node owner = Declarations.owner(name);
    if (role == Symbol.Role.TAG || role == Symbol.Role.ENUMERATOR) {
      // In C, a record inside another is known outside it.
      return name.enclosing(NodeKind.BLOCK).isPresent() ? innermost : scopes.getLast();
    }
    return owner.child(0).is(NodeKind.TEMPLATE_HEAD)
        ? scopes.stream().skip(1).findFirst().orElseThrow()
        : innermost;
  }

  private static Symbol.Role roleOf(Node name) {
    Node owner = Declarations.owner(name);
    return switch (name.parent().kind()) {
      case RECORD, ENUM -> Symbol.Role.TAG;
      case ENUMERATOR -> Symbol.Role.ENUMERATOR;
      case NAMESPACE -> Symbol.Role.NAMESPACE;
      default -> {
        if (owner.is(NodeKind.PARAMETER)) {
          yield owner.parent().is(NodeKind.TEMPLATE_HEAD)
              ? Symbol.Role.TEMPLATE_PARAMETER
              : Symbol.Role.PARAMETER;
        } else if (Declarations.isDeclared(name, "typedef")
            || Declarations.isDeclared(name, "using")) {
          yield Symbol.Role.TYPEDEF;
        } else if (name.parent().child(NodeKind.PARAMETERS).isPresent()) {
          yield Symbol.Role.FUNCTION;
        }
        yield owner.parent().is(NodeKind.MEMBERS) && !Declarations.isDeclared(name, "static")
            ? Symbol.Role.FIELD
            : Symbol.Role.VARIABLE;
      }
    };
  }

  private void bindUse(Node node) {
    switch (node.kind()) {
      case NAME, TYPE_NAME -> bindName(node);
      case MEMBER -> {
        Type object = ExpressionTypes.objectOf(node);
        if (object.is(Type.Shape.RECORD) || object.is(Type.Shape.UNKNOWN)) {
          bindMember(node, membersOf(object));
        }
      }
      case MENTION -> {
        if (!node.token(node.from() - Math.min(1, node.from())).is(".")) {
          lookUp(node.text()).ifPresent(symbol -> bind(node, symbol));
        }
        bindMember(node, Map.of());
      }
      default -> {}
    }
    if (node.kind().isExpression()) {
      // Typing from the leaves up keeps long chains of declarations off the stack.
      node.type();
    }
  }

  private void bindName(Node name) {
    Optional<Node> scope = name.child(NodeKind.TYPE_NAME);
    if (scope.flatMap(Node::symbol).filter(s -> !s.is(Symbol.Role.NAMESPACE)).isPresent()) {
      bindMember(name, membersInScopeOf(name));
      if (name.symbol().isPresent()) {
        return;
      }
    }
    boolean isTagged = name.parent().is(NodeKind.RECORD) || name.parent().is(NodeKind.ENUM);
    Optional<Symbol> found = lookUp(isTagged ? TAG + name.text() : name.text());
    found.ifPresent(symbol -> bind(name, symbol));
    if (found.isEmpty() && isTagged) {
      Symbol tag = new Symbol(Symbol.Role.TAG);
      tag.declareAt(name);
      scopes.getLast().put(TAG + name.text(), tag);
      symbols.add(tag);
    } else if (found.isEmpty() && openRecords > 0) {
      bindMember(name, Map.of()); // It may be inherited.
    }
  }

  private void bindMember(Node use, Map<String, Symbol> members) {
    Symbol member = members.get(use.text());
    if (member != null) {
      bind(use, member);
      return;
    }
    List<Symbol> namesakes = membersByName.getOrDefault(use.text(), List.of());
    namesakes.forEach(namesake -> namesake.useAt(use));
    if (!namesakes.isEmpty() && use.symbol().isEmpty()) {
      use.bind(namesakes.get(0));
    }
  }

  private static void bind(Node use, Symbol symbol) {
    use.bind(symbol);
    symbol.useAt(use);
    symbol.type();
  }

  private Map<String, Symbol> membersInScopeOf(Node name) {
    return name.child(NodeKind.TYPE_NAME).map(scope -> membersOf(scope.type())).orElse(Map.of());
  }

  private Map<String, Symbol> membersOf(Type type) {
    return type.record().map(membersOfRecord::get).orElse(Map.of());
  }

  private Optional<Symbol> lookUp(String name) {
    for (Map<String, Symbol> scope : scopes) {
      Symbol symbol = scope.get(name);
      if (symbol != null) {
        return Optional.of(symbol);
      }
    }
    return name.startsWith(TAG) ? Optional.empty() : lookUp(TAG + name);
  }
}
