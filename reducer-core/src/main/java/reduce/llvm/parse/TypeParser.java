package reduce.llvm.parse;

import java.util.List;
import java.util.regex.Pattern;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.lex.Token;
import reduce.llvm.parse.Cursor.Mismatch;

/** Reads types. */
final class TypeParser {
  private static final Pattern KEYWORD =
      Pattern.compile(
          "[ib]\\d{1,8}|ptr|void|half|bfloat|float|double|fp128|x86_fp80|ppc_fp128|x86_mmx|x86_amx"
              + "|label|metadata|token|opaque");

  private final Cursor in;
  private final Cursor.Rule<BracketedList> targetArguments;

  TypeParser(Cursor in, Cursor.Rule<BracketedList> targetArguments) {
    this.in = in;
    this.targetArguments = targetArguments;
  }

  boolean atKeyword() {
    return in.at(Token.Kind.WORD) && (KEYWORD.matcher(in.peek().text()).matches() || atTarget());
  }

  boolean atType() {
    return atKeyword() || in.at(Token.Kind.PERCENT) || in.at("[") || in.at("<") || in.at("{");
  }

  Type type() throws Mismatch {
    Type type = in.nested(this::base);
    for (int suffixes = 0; suffixes < Cursor.MAX_NESTING / 10; suffixes++) {
      if (in.skip("(")) {
        type = prototype(type);
      } else if (in.at("*") || in.at("addrspace")) {
        type = new Type.Pointer(type, addressSpace());
        in.expect("*");
      } else {
        return type;
      }
    }
    throw in.expected("fewer levels of pointers");
  }

  private boolean atTarget() {
    return in.at("target") && in.peek().next().is("(");
  }

  private Type base() throws Mismatch {
    if (in.at(Token.Kind.PERCENT)) {
      return new Type.Named(new Symbol(in.take().name()));
    } else if (in.skip("ptr")) {
      return new Type.Pointer(null, addressSpace());
    } else if (atTarget()) {
      in.take();
      return new Type.Target(targetArguments.read());
    } else if (atKeyword()) {
      return new Type.Scalar(in.take().text());
    } else if (in.skip("[")) {
      return sequence(Type.Sequence.Shape.ARRAY, "]");
    } else if (in.skip("{")) {
      return new Type.Struct(in.listUntil("}", this::type), false);
    } else if (!in.skip("<")) {
      throw in.expected("a type");
    } else if (in.skip("{")) {
      Type packed = new Type.Struct(in.listUntil("}", this::type), true);
      in.expect(">");
      return packed;
    } else if (in.skip("vscale")) {
      in.expect("x");
      return sequence(Type.Sequence.Shape.SCALABLE_VECTOR, ">");
    }
    return sequence(Type.Sequence.Shape.VECTOR, ">");
  }

  private Type sequence(Type.Sequence.Shape shape, String close) throws Mismatch {
    if (!in.peek().text().matches("\\d{1,18}")) {
      throw in.expected("a length");
    }
    long length = Long.parseLong(in.take().text());
    in.expect("x");
    Type element = type();
    in.expect(close);
    return new Type.Sequence(shape, length, element);
  }

  private Type prototype(Type result) throws Mismatch {
    List<Term> items = in.listUntil(")", () -> in.at("...") ? in.takeWord() : type());
    List<Type> parameters = Terms.only(Type.class, items);
    return new Type.Prototype(result, parameters, parameters.size() < items.size());
  }

  private String addressSpace() throws Mismatch {
    if (!in.skip("addrspace")) {
      return "";
    }
    in.expect("(");
    String space = in.take().text();
    in.expect(")");
    return space.equals("0") ? "" : space;
  }
}
