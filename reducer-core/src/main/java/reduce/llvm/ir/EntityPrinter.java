package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes an entity, and the blocks and instructions of a function, in a module's dialect. */
final class EntityPrinter {
  private final StringBuilder out = new StringBuilder();
  private final Dialect dialect;
  private final TermPrinter terms;

  private EntityPrinter(Dialect dialect, Numbering numbering, Map<Local, Integer> locals) {
    this.dialect = dialect;
    this.terms = new TermPrinter(out, numbering, locals);
  }

  static String print(Entity entity, Dialect dialect, Numbering numbering) {
    if (entity instanceof Function function) {
      Optional<Body.Unparsed> source = function.body().source().filter(text -> numbering.isAsIs());
      Map<Local, Integer> locals = source.isPresent() ? Map.of() : Numbering.locals(function);
      return new EntityPrinter(dialect, numbering, locals).function(function, source);
    }
    EntityPrinter printer = new EntityPrinter(dialect, numbering, Map.of());
    if (entity instanceof Verbatim verbatim) {
      verbatim.pieces().forEach(printer.terms::print);
      return printer.out.append('\n').toString();
    }
    return entity instanceof Variable variable
        ? printer.variable(variable)
        : printer.definition((Definition) entity);
  }

  private String variable(Variable variable) {
    terms.print(variable.name());
    out.append(" =");
    terms.spaced(variable.prefix());
    terms.spaced(variable.content());
    terms.spaced(variable.suffix());
    return out.append('\n').toString();
  }

  private String definition(Definition definition) {
    if (definition.name().text().startsWith(Definition.ASSEMBLY)) {
      out.append(Definition.ASSEMBLY);
    } else {
      out.append(definition.name().isAttributeGroup() ? "attributes " : "");
      terms.print(definition.name());
      out.append(" =");
    }
    terms.spaced(definition.prefix());
    terms.spaced(definition.value());
    return out.append('\n').toString();
  }

  private String function(Function function, Optional<Body.Unparsed> source) {
    out.append(function.isDefined() ? "define" : "declare");
    terms.spaced(function.prefix());
    terms.spaced(function.result());
    terms.spaced(function.name());
    List<Operand> parameters = new ArrayList<>();
    for (Operand parameter : function.parameters()) {
      boolean shown = function.isDefined() && !isSilent(parameter.local());
      parameters.add(shown ? parameter : parameter.withValue(Word.NOTHING));
    }
    terms.parameters(parameters, function.variadic());
    terms.spaced(function.suffix());
    if (source.isPresent()) {
      out.append(" {").append(source.get().text()).append('}');
    } else if (function.isDefined()) {
      out.append(" {\n");
      for (int i = 0; i < function.blocks().size(); i++) {
        block(function.blocks().get(i), i == 0);
      }
      out.append('}');
    }
    return out.append('\n').toString();
  }

  private boolean isSilent(Local local) {
    return dialect.silentNumbers() && !local.isNamed();
  }

  private void block(Block block, boolean isEntry) {
    if (!isEntry || block.id().isNamed()) {
      String label = terms.spell(block.id());
      out.append(isEntry ? "" : "\n");
      out.append(isSilent(block.id()) ? "; <label>:" + label : label + ":").append('\n');
    }
    for (Instruction instruction : block.instructions()) {
      out.append("  ");
      if (instruction.hasResult()) {
        terms.print(instruction.id());
        out.append(" = ");
      }
      operation(instruction.operation());
      out.append('\n');
    }
  }

  private void operation(Operation operation) {
    List<Term> flags = operation.flags();
    if (!flags.isEmpty()
        && flags.get(0) instanceof Modifier prefix
        && Opcodes.CALL_PREFIXES.contains(prefix.kind())) {
      out.append(prefix.kind()).append(' ');
      flags = flags.subList(1, flags.size());
    }
    out.append(operation.opcode());
    terms.spaced(flags);
    if (!operation.items().isEmpty()) {
      items(operation);
    }
    terms.spaced(operation.tail());
  }

  private void items(Operation operation) {
    List<Term> items = operation.items();
    if (operation.isCall()) {
      terms.spaced(items.get(0));
      terms.spaced(operation.operand(Operation.CALLEE).value());
      terms.list("(", operation.arguments(), ")");
    } else if (operation.is("phi")) {
      terms.spaced(items.get(0));
      String open = " [ ";
      for (Phi.Incoming entry : Phi.entries(operation)) {
        terms.list(open, List.of(entry.value(), entry.block()), " ]");
        open = ", [ ";
      }
    } else if (operation.is("switch")) {
      terms.list(" ", items.subList(0, 2), " [\n");
      for (int i = 2; i < items.size(); i += 2) {
        terms.list("    ", items.subList(i, i + 2), "\n");
      }
      out.append("  ]");
    } else if (Opcodes.BINARY.contains(operation.opcode())) {
      terms.list(" ", List.of(items.get(0), operation.operand(1).value()), "");
    } else if (operation.isDebugInfo()) {
      terms.list("(", items, ")");
    } else {
      terms.list(" ", TermPrinter.itemsOf(operation), "");
    }
  }
}
