package reduce.llvm.ir;

import java.util.List;
import java.util.Map;

/** Writes terms as LLVM does. */
final class TermPrinter {
  private final StringBuilder out;
  private final Numbering numbering;
  private final Map<Local, Integer> locals;

  TermPrinter(StringBuilder out, Numbering numbering, Map<Local, Integer> locals) {
    this.out = out;
    this.numbering = numbering;
    this.locals = locals;
  }

  static String text(Term term) {
    StringBuilder out = new StringBuilder();
    new TermPrinter(out, Numbering.AS_IS, Map.of()).print(term);
    return out.toString();
  }

  String spell(Local local) {
    Integer number = locals.get(local);
    return number == null ? local.id() : number.toString();
  }

  void print(Term term) {
    if (term instanceof Word word) {
      out.append(word.text());
    } else if (term instanceof Local local) {
      out.append('%').append(spell(local));
    } else if (term instanceof Symbol symbol) {
      out.append(numbering.spell(symbol));
    } else if (term instanceof Type type) {
      type(type);
    } else if (term instanceof Operand operand) {
      type(operand.type());
      spaced(operand.attributes());
      spaced(operand.value());
    } else if (term instanceof Operation expression) {
      expression(expression);
    } else if (term instanceof Modifier modifier) {
      phrase(modifier.terms());
    } else if (term instanceof TermSequence phrase) {
      phrase(phrase.terms());
    } else if (term instanceof BracketedList group) {
      list(group.open(), group.items(), group.close());
    } else if (term instanceof Field field) {
      out.append(field.name()).append(':');
      spaced(field.value());
    } else if (term instanceof BlockAddress address) {
      out.append("blockaddress(").append(numbering.spell(address.function()));
      out.append(", %").append(numbering.spell(address)).append(')');
    }
  }

  /** Writes a term after a space, unless it is empty or belongs against what comes before. */
  void spaced(Term term) {
    int space = out.length();
    out.append(' ');
    print(term);
    if (out.length() == space + 1 || ",(*".indexOf(out.charAt(space + 1)) >= 0) {
      out.deleteCharAt(space);
    }
  }

  void spaced(List<? extends Term> terms) {
    for (Term term : terms) {
      spaced(term);
    }
  }

  /** Writes items with commas between them, in brackets. */
  void list(String open, List<? extends Term> items, String close) {
    String padding = open.endsWith("{") && open.charAt(0) != '!' && !items.isEmpty() ? " " : "";
    out.append(open).append(padding);
    for (int i = 0; i < items.size(); i++) {
      out.append(i == 0 ? "" : ", ");
      print(items.get(i));
    }
    out.append(padding).append(close);
  }

  /** Writes parameters or their types. */
  void parameters(List<? extends Term> parameters, boolean variadic) {
    list("(", parameters, !variadic ? ")" : parameters.isEmpty() ? "...)" : ", ...)");
  }

  /** The items of an operation, with the keyword that a cast has between them. */
  static List<Term> itemsOf(Operation operation) {
    List<Term> items = operation.items();
    return operation.isCast()
        ? List.of(new TermSequence(List.of(items.get(0), new Word("to"), items.get(1))))
        : items;
  }

  private void phrase(List<Term> terms) {
    if (!terms.isEmpty()) {
      print(terms.get(0));
      spaced(terms.subList(1, terms.size()));
    }
  }

  private void expression(Operation expression) {
    out.append(expression.opcode());
    spaced(expression.flags());
    list(" (", itemsOf(expression), ")");
  }

  private void type(Type type) {
    if (type instanceof Type.Scalar scalar) {
      out.append(scalar.name());
    } else if (type instanceof Type.Pointer pointer) {
      Type pointee = pointer.pointee();
      print(pointee == null ? new Word("ptr") : pointee);
      out.append(pointer.space().isEmpty() ? "" : " addrspace(" + pointer.space() + ")");
      out.append(pointee == null ? "" : "*");
    } else if (type instanceof Type.Sequence sequence) {
      out.append(sequence.isVector() ? "<" : "[");
      out.append(sequence.shape() == Type.Sequence.Shape.SCALABLE_VECTOR ? "vscale x " : "");
      out.append(sequence.length()).append(" x ");
      type(sequence.element());
      out.append(sequence.isVector() ? ">" : "]");
    } else if (type instanceof Type.Struct struct) {
      list(struct.packed() ? "<{" : "{", struct.fields(), struct.packed() ? "}>" : "}");
    } else if (type instanceof Type.Named named) {
      print(named.name());
    } else if (type instanceof Type.Prototype prototype) {
      type(prototype.result());
      out.append(' ');
      parameters(prototype.parameters(), prototype.variadic());
    } else if (type instanceof Type.Target target) {
      out.append("target");
      print(target.arguments());
    }
  }
}
