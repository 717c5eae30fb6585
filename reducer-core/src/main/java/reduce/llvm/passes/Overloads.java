package reduce.llvm.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.llvm.ir.Symbol;

/** Knows the names under which OpenCL and LLVM offer a builtin for other types. */
final class Overloads {
  private static final Pattern MANGLED = Pattern.compile("@_Z(\\d{1,3})(\\D\\w*)");
  private static final Pattern VECTOR_OR_REPEAT = Pattern.compile("Dv(\\d+)_(Dh|[a-z])|S(\\d?)_");

  /** These have no scalar form, or one that is another operation or has another type of result. */
  private static final Pattern NOT_BY_LANES =
      Pattern.compile(
          "vload|vstore|shuffle|cross|dot|any|all|is|signbit|select|async|prefetch|read_|write_"
              + "|(fast_)?(length|distance|normalize)|_|intel|clspv|spirv");

  private static final Pattern INTRINSIC_BY_LANES =
      Pattern.compile("@llvm\\.(?!vp\\.)(\\w+(\\.sat|\\.with\\.overflow)?)(\\.v?\\d*[if]\\d+)+");

  private Overloads() {}

  /** The name of the overload that has scalars in place of the vectors of a length. */
  static Optional<Symbol> scalar(Symbol builtin, long lanes) {
    if (INTRINSIC_BY_LANES.matcher(builtin.text()).matches()) {
      return Optional.of(
          new Symbol(builtin.text().replaceAll("\\.v" + lanes + "(?=[if]\\d)", ".")));
    }
    Matcher mangled = MANGLED.matcher(builtin.text());
    if (!mangled.matches() || NOT_BY_LANES.matcher(mangled.group(2)).lookingAt()) {
      return Optional.empty();
    }
    int length = Math.min(Integer.parseInt(mangled.group(1)), mangled.group(2).length());
    String name =
        mangled.group(2).substring(0, length).replaceFirst("^(convert_[a-z]+)" + lanes, "$1");
    return scalarParameters(mangled.group(2).substring(length), lanes)
        .map(parameters -> new Symbol("@_Z" + name.length() + name + parameters));
  }

  /** A mangling numbers its compound types and repeats them by number; a scalar is spelt out. */
  private static Optional<String> scalarParameters(String parameters, long lanes) {
    List<String> elements = new ArrayList<>();
    StringBuilder scalars = new StringBuilder();
    Matcher part = VECTOR_OR_REPEAT.matcher(parameters);
    while (part.find()) {
      String repeat = part.group(3);
      int index =
          repeat == null ? elements.size() : repeat.isEmpty() ? 0 : Integer.parseInt(repeat) + 1;
      if (repeat == null && part.group(1).equals(String.valueOf(lanes))) {
        elements.add(part.group(2));
      }
      if (index >= elements.size()) {
        return Optional.empty();
      }
      part.appendReplacement(scalars, elements.get(index));
    }
    return Optional.of(part.appendTail(scalars).toString());
  }
}
