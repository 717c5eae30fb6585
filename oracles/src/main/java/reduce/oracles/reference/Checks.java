package reduce.oracles.reference;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.oracles.reference.Instruction.Call;
import reduce.oracles.reference.Instruction.Value;

/**
 * Adds to a module the checks for undefined behaviour that Oclgrind lacks. Oclgrind can run neither
 * clang's traps nor its intrinsics for overflow, so those are replaced too.
 */
final class Checks {
  private static final Pattern OVERFLOW =
      Pattern.compile("declare .*@llvm\\.s(add|sub|mul)\\.with\\.overflow\\.(i\\d+)\\(.*");

  private static final Pattern UNKNOWN_TO_OCLGRIND =
      Pattern.compile("@llvm\\.(?:ubsantrap|assume|experimental\\.noalias\\.scope\\.decl)\\(");

  private static final Pattern PADDING = Pattern.compile("(?<= )(?:undef|poison)\\b");
  private static final Pattern LABEL = Pattern.compile("([\\w.]+):.*");
  private static final Pattern TARGET = Pattern.compile("label %([\\w.]+)");
  private static final Pattern TO_INTEGER =
      Pattern.compile("convert_(u?)(?:char|short|int|long)\\d*(_sat)?(?:_rt(.))?");

  private final IrWriter out = new IrWriter("check");
  private final Set<String> earlierBlocks = new HashSet<>();
  private String place = "";

  private Checks() {}

  static String addedTo(String module) {
    Checks checks = new Checks();
    module.lines().forEach(checks::copy);
    return checks.out.toString().replaceAll("@llvm(\\.s\\w+\\.with\\.overflow)", "@reduce$1");
  }

  private void copy(String line) {
    Matcher overflow = OVERFLOW.matcher(line);
    Matcher label = LABEL.matcher(line);
    if (overflow.matches()) {
      defineOverflow(overflow.group(1), overflow.group(2));
      return;
    } else if (line.startsWith("define ")) {
      earlierBlocks.clear();
    } else if (label.matches()) {
      earlierBlocks.add(label.group(1));
    }
    Instruction.of(line).ifPresent(this::check);
    if (!UNKNOWN_TO_OCLGRIND.matcher(line).find()) {
      // Without optimising, only the padding of a vector is undef, and Oclgrind would call it
      // uninitialised.
      out.line(
          line.startsWith("  ") && line.contains("<")
              ? PADDING.matcher(line).replaceAll("zeroinitializer")
              : line);
    }
  }

  private void check(Instruction instruction) {
    place = instruction.place();
    switch (instruction.opcode()) {
      case "br" -> {
        if (TARGET
            .matcher(instruction.rest())
            .results()
            .anyMatch(target -> earlierBlocks.contains(target.group(1)))) {
          out.line("  call spir_func void @reduce.iterate()");
        }
      }
      case "sdiv", "srem", "udiv", "urem" -> checkDivision(instruction);
      case "extractelement", "insertelement" -> {
        List<Value> operands = instruction.operands();
        Value index = operands.get(operands.size() - 1);
        if (index.text().startsWith("%")) {
          failIf(out.add("icmp uge " + index + ", " + operands.get(0).lanes()), Fault.INDEX);
        }
      }
      default -> instruction.call().ifPresent(this::check);
    }
  }

  /** Clang's traps cover scalars only. */
  private void checkDivision(Instruction division) {
    Value dividend = division.pair().get(0);
    Value divisor = division.pair().get(1);
    for (int lane = 0; dividend.lanes() > 1 && lane < dividend.lanes(); lane++) {
      String by = out.number(divisor, lane, false);
      failIf(compare("oeq", by, 0), Fault.DIVISION);
      if (division.opcode().startsWith("s")) {
        double least = -Math.scalb(1.0, bitsOf(dividend) - 1);
        String isLeast = compare("oeq", out.number(dividend, lane, false), least);
        failIf(out.add("and i1 " + isLeast + ", " + compare("oeq", by, -1)), Fault.DIVISION);
      }
    }
  }

  private void check(Call call) {
    if (call.name().equals("llvm.ubsantrap")) {
      failIf("true", Fault.ofTrap(Integer.parseInt(call.arguments().get(0).text())));
    } else if (call.symbol().startsWith("_Z") && call.type().matches("<.*>|i\\d+|float|double")) {
      for (int lane = 0; lane < new Value(call.type(), "").lanes(); lane++) {
        checkArguments(call, lane);
      }
    }
  }

  private void checkArguments(Call call, int lane) {
    Matcher toInteger = TO_INTEGER.matcher(call.name());
    boolean takesFloats = call.arguments().stream().anyMatch(Value::isFloating);
    switch (call.name() + "/" + call.arguments().size()) {
      case "clamp/3" -> failIf(compare("ogt", call, 1, 2, lane), Fault.ARGUMENT);
      case "get_global_size/1", "get_local_size/1", "get_num_groups/1" ->
          failIf(compare("uge", argument(call, 0, lane), 3), Fault.FOURTH_DIMENSION);
      case "smoothstep/3" -> failIf(compare("uge", call, 0, 1, lane), Fault.ARGUMENT);
      case "mix/3" -> requireBetween(argument(call, 2, lane), -Double.MIN_VALUE, Math.nextUp(1.0));
      case "mul24/2", "mad24/3", "min/2", "max/2" -> {
        double bound = takesFloats ? Double.POSITIVE_INFINITY : call.isUnsigned() ? 0x1p24 : 0x1p23;
        for (int at = 0; at < 2 && (takesFloats || call.name().endsWith("24")); at++) {
          requireBetween(argument(call, at, lane), -bound - 1, bound);
        }
      }
      default -> {
        if (toInteger.matches() && takesFloats) {
          checkConversion(argument(call, 0, lane), toInteger, bitsOf(new Value(call.type(), "")));
        }
      }
    }
  }

  private void checkConversion(String number, Matcher name, int bits) {
    if (name.group(2) != null) {
      failIf(compare("uno", number, 0), Fault.SATURATED_NAN);
      return;
    }
    boolean isUnsigned = !name.group(1).isEmpty();
    double end = Math.scalb(1.0, isUnsigned ? bits : bits - 1);
    double least = isUnsigned ? 0 : -end;
    String rounding = requireNonNullElse(name.group(3), "z");
    double below = rounding.equals("n") ? least : least - (rounding.equals("e") ? 0.5 : 1);
    double above = rounding.equals("p") ? end - 1 : end - (rounding.equals("e") ? 0.5 : 0);
    boolean excludesBelow = rounding.matches("[zp]") && below < least;
    boolean includesAbove = rounding.equals("p") && above < end;
    failIf(compare(excludesBelow ? "ule" : "ult", number, below), Fault.CONVERSION);
    failIf(compare(includesAbove ? "ugt" : "uge", number, above), Fault.CONVERSION);
  }

  /** The bounds themselves are outside. */
  private void requireBetween(String number, double low, double high) {
    failIf(compare("ule", number, low), Fault.ARGUMENT);
    failIf(compare("uge", number, high), Fault.ARGUMENT);
  }

  private String argument(Call call, int index, int lane) {
    return out.number(call.arguments().get(index), lane, call.isUnsigned());
  }

  private String compare(String predicate, Call call, int one, int other, int lane) {
    return out.add(
        "fcmp %s double %s, %s"
            .formatted(predicate, argument(call, one, lane), argument(call, other, lane)));
  }

  private String compare(String predicate, String number, double bound) {
    return out.add("fcmp %s double %s, %s".formatted(predicate, number, IrWriter.constant(bound)));
  }

  private static int bitsOf(Value integer) {
    return Integer.parseInt(integer.element().substring(1));
  }

  private void failIf(String condition, Fault fault) {
    String pointer = "i8 addrspace(2)*";
    String address =
        out.add(
            "select i1 %1$s, %2$s inttoptr (i32 %3$d to %2$s), %2$s @reduce.well"
                .formatted(condition, pointer, fault.address()));
    out.add("load volatile i8, " + pointer + " " + address + place);
  }

  private void defineOverflow(String operation, String type) {
    String test =
        switch (operation) {
          case "add", "sub" ->
              """
              %x = xor T %r, %a
              %y = xor T OTHER, %b
              %z = and T %x, %y
              %o = icmp slt T %z, 0
              """
                  .replace("OTHER", operation.equals("add") ? "%r" : "%a");
          default ->
              """
              %q = sdiv T %r, %a
              %differs = icmp ne T %q, %b
              %isFactor = icmp ne T %a, 0
              %wraps = and i1 %differs, %isFactor
              %both = and T %a, %b
              %signs = and T %both, %r
              %allNegative = icmp slt T %signs, 0
              %o = or i1 %wraps, %allNegative
              """;
        };
    out.line(
        """
        define { T, i1 } @reduce.s%1$s.with.overflow.T(T %%a, T %%b) {
        %%r = %1$s T %%a, %%b
        %2$s%%value = insertvalue { T, i1 } zeroinitializer, T %%r, 0
        %%pair = insertvalue { T, i1 } %%value, i1 %%o, 1
        ret { T, i1 } %%pair
        }"""
            .formatted(operation, test)
            .replace("T", type));
  }
}
