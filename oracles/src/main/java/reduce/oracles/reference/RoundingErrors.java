package reduce.oracles.reference;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import reduce.oracles.reference.Instruction.Call;
import reduce.oracles.reference.Instruction.Value;

/**
 * Gives each operation on floats a random error, a little larger than the specification allows. A
 * few runs of such a module show how far a right result may be from the reference's.
 */
final class RoundingErrors {
  /** Errors, in units in the last place. A fused or unfused multiply-add is within the first. */
  private static final double ROUNDING = 2;

  private static final double DIVISION = 3;
  private static final double BUILTIN = 16;
  private static final double ROUGH = 8192;
  private static final double UNBOUNDED = 0x1p23;

  /** The square of anything larger may overflow. */
  private static final double LARGE = 1e18;

  private static final Pattern EXACT =
      Pattern.compile(
          "fabs|floor|ceil|trunc|round|rint|copysign|f?min|f?max|m..mag|clamp|step|sign|select"
              + "|bitselect|shuffle2?|v(?:load|store).*|atom.*|nan|nextafter|convert_.*|is.*|signbit");

  /** Their error is relative to their arguments, which may cancel. */
  private static final Pattern COMPOSITE =
      Pattern.compile("mad|llvm\\.fmuladd.*|dot|cross|mix|smoothstep|(?:fast_)?distance");

  private static final Pattern DEFINITION = Pattern.compile("(?m)^define [^@\\n]*@([\\w.]+)");

  private final IrWriter out = new IrWriter("rounding");
  private final Set<String> defined;
  private final Precision precision;

  private RoundingErrors(String module, Precision precision) {
    this.defined = DEFINITION.matcher(module).results().map(name -> name.group(1)).collect(toSet());
    this.precision = precision;
  }

  static String addedTo(String module, Precision precision) {
    RoundingErrors errors = new RoundingErrors(module, precision);
    for (String line : module.lines().toList()) {
      if (!Instruction.of(line).map(errors::perturb).orElse(false)) {
        errors.out.line(line);
      }
    }
    return errors.out.toString();
  }

  /** Writes an instruction with its error, unless it has none. */
  private boolean perturb(Instruction instruction) {
    String rest = instruction.rest();
    return switch (instruction.opcode()) {
      case "fadd", "fsub", "fmul" -> perturbUnlessExact(instruction);
      case "fdiv" -> perturb(instruction, instruction.pair().get(0).type(), DIVISION);
      case "fptrunc" -> perturb(instruction, typeAfterTo(rest), isStrict() ? 0 : ROUNDING);
      case "sitofp", "uitofp" -> perturbIfLarge(instruction, typeAfterTo(rest));
      case "load" ->
          perturb(instruction, Instruction.split(rest).get(0).replace("volatile ", ""), 0);
      default ->
          instruction
              .call()
              .filter(call -> !defined.contains(call.symbol()))
              .map(call -> perturb(instruction, call))
              .orElse(false);
    };
  }

  private static String typeAfterTo(String cast) {
    return cast.substring(cast.lastIndexOf(" to ") + " to ".length());
  }

  private boolean perturbUnlessExact(Instruction operation) {
    List<Value> operands = operation.pair();
    if (precision == Precision.FAST) {
      String inexact =
          perturbed(operands.get(0), ROUNDING) + ", " + perturbed(operands.get(1), ROUNDING).text();
      return perturb(with(operation, inexact), operands.get(0).type(), ROUNDING);
    }
    Value exact = rerun(operation, operands.get(0).type());
    IntFunction<String> isExact =
        lane ->
            out.add(
                "call spir_func i1 @reduce.isExact.%s(double %s, double %s, double %s)"
                    .formatted(
                        operation.opcode(),
                        out.number(exact, lane, false),
                        out.number(operands.get(0), lane, false),
                        out.number(operands.get(1), lane, false)));
    return finish(operation, roundedUnless(isExact, exact));
  }

  /** Vulkan may round an integer either way. */
  private boolean perturbIfLarge(Instruction conversion, String type) {
    if (isStrict() || !new Value(type, "").isFloating()) {
      return false;
    }
    Value exact = rerun(conversion, type);
    String bound = IrWriter.constant(4 / unitOf(exact) / unitOf(exact));
    IntFunction<String> isSmall =
        lane -> {
          String number = out.number(exact, lane, false);
          String square = out.add("fmul double " + number + ", " + number);
          return out.add("fcmp olt double " + square + ", " + bound);
        };
    return finish(conversion, roundedUnless(isSmall, exact));
  }

  private Value roundedUnless(IntFunction<String> isExact, Value value) {
    String error = IrWriter.constant(ROUNDING * unitOf(value));
    return perturbed(
        value,
        lane -> out.add("select i1 " + isExact.apply(lane) + ", double 0.0, double " + error),
        lane -> "0.0");
  }

  private boolean perturb(Instruction instruction, Call call) {
    String name = call.name();
    boolean roundsToHalf = !isStrict() && name.matches("vstorea?_half.*");
    if (name.matches("convert_(?:float|double).*")) {
      return perturbIfLarge(instruction, call.type()) || perturb(instruction, call.type(), 0);
    } else if (EXACT.matcher(name).matches() && !roundsToHalf) {
      return perturb(instruction, call.type(), 0);
    } else if (call.arguments().stream().noneMatch(Value::isFloating)) {
      return false;
    }
    double inArguments =
        roundsToHalf ? ROUGH : !isStrict() || COMPOSITE.matcher(name).matches() ? ROUNDING : 0;
    String arguments =
        call.arguments().stream()
            .map(value -> value.isFloating() ? perturbed(value, inArguments) : value)
            .map(Value::toString)
            .collect(joining(", "));
    String start = instruction.rest().substring(0, instruction.rest().indexOf('(') + 1);
    Instruction inexact = with(instruction, start + arguments + ")");
    if (!new Value(call.type(), "").isFloating()) {
      String result = inexact.result().isEmpty() ? "" : inexact.result() + " = ";
      out.line("  " + result + "call " + inexact.rest() + inexact.place());
      return true;
    }
    Value near = perturbed(rerun(inexact, call.type()), errorOf(name));
    IntFunction<String> outside = lane -> errorOutsideDomain(call, lane);
    return finish(
        instruction,
        isStrict() && errorOf(name) < ROUGH ? near : perturbed(near, outside, outside));
  }

  /** A rough builtin may give anything for a large argument, or for a negative base of a power. */
  private String errorOutsideDomain(Call call, int lane) {
    String name = call.name().replaceFirst("^(?:half|native)_", "");
    double most = name.matches("sin|cos|tan") ? Math.PI : name.matches("...pi") ? 1 : LARGE;
    String error = "0.0";
    for (Value argument : call.arguments().stream().filter(Value::isFloating).toList()) {
      boolean isBase = name.matches("pow.?|rootn") && argument.equals(call.arguments().get(0));
      String number = out.number(argument, lane, false);
      for (String test :
          List.of(
              "ult double " + number + ", " + IrWriter.constant(isBase ? Double.MIN_VALUE : -most),
              "ugt double " + number + ", " + IrWriter.constant(most))) {
        error =
            out.add(
                "select i1 %s, double %s, double %s"
                    .formatted(
                        out.add("fcmp " + test), IrWriter.constant(Reference.ANYTHING), error));
      }
    }
    return error;
  }

  private double errorOf(String builtin) {
    if (builtin.matches("native_.*|lgamma.*")) {
      return UNBOUNDED;
    } else if (builtin.matches("mad|fma|llvm\\.fmuladd.*|dot|cross")) {
      return ROUNDING;
    }
    return builtin.matches("(?:half|fast)_.*|smoothstep|mix") || !isStrict() ? ROUGH : BUILTIN;
  }

  private boolean perturb(Instruction instruction, String type, double error) {
    return new Value(type, "").isFloating()
        && finish(instruction, perturbed(rerun(instruction, type), error));
  }

  /** Under relaxed rules a rough builtin has an absolute error too, and double is no better. */
  private Value perturbed(Value value, double error) {
    boolean isRough = error >= ROUGH;
    double relative = error * (isRough ? Math.ulp(1f) : unitOf(value));
    return perturbed(
        value,
        lane -> IrWriter.constant(relative),
        lane -> IrWriter.constant(isRough ? relative : 0));
  }

  private Value perturbed(
      Value value, IntFunction<String> relativeError, IntFunction<String> absoluteError) {
    boolean isFloat = value.element().equals("float");
    String whole = value.text();
    for (int lane = 0; lane < value.lanes(); lane++) {
      String number =
          out.add(
              "call spir_func double @reduce.perturb(double %s, double %s, double %s, double %s)"
                  .formatted(
                      out.number(value, lane, false),
                      relativeError.apply(lane),
                      absoluteError.apply(lane),
                      IrWriter.constant(isFloat ? Float.MIN_NORMAL : Double.MIN_NORMAL)));
      String scalar = isFloat ? out.add("fptrunc double " + number + " to float") : number;
      whole =
          value.lanes() == 1
              ? scalar
              : out.add(
                  "insertelement %s %s, %s %s, i32 %d"
                      .formatted(value.type(), whole, value.element(), scalar, lane));
    }
    return new Value(value.type(), whole);
  }

  /** Writes the instruction under a new name, since its own is for the value with the error. */
  private Value rerun(Instruction instruction, String type) {
    return new Value(
        type, out.add(instruction.opcode() + " " + instruction.rest() + instruction.place()));
  }

  private boolean finish(Instruction instruction, Value value) {
    out.line("  " + instruction.result() + " = bitcast " + value + " to " + value.type());
    return true;
  }

  private static Instruction with(Instruction instruction, String rest) {
    return new Instruction(instruction.result(), instruction.opcode(), rest, instruction.place());
  }

  private static double unitOf(Value value) {
    return value.element().equals("float") ? Math.ulp(1f) : Math.ulp(1.0);
  }

  private boolean isStrict() {
    return precision == Precision.FULL;
  }
}
