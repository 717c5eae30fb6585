package reduce.oracles.reference;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts what clang and Oclgrind print into a line for the user. */
final class Diagnostics {
  private static final Pattern PLACE =
      Pattern.compile("At line (\\d+) \\(column \\d+\\) of (?:\\./)?(.*):");

  private static final Pattern COPY =
      Pattern.compile(
          "Uninitialized value written .*\n(?:\t.*\n){2}\t.*@llvm\\.memcpy.*(?:\n\t.*)*+");

  private static final Pattern CLANG_ERROR =
      Pattern.compile("(?m)^(?:\\./)?(.*?:\\d+):\\d+: (?:fatal )?error: (.*)");

  private static final Pattern SUSPECT_WARNING =
      Pattern.compile(
          "\\[-W([\\w-]*(?:uninitialized|array-bounds|division-by-zero|integer-overflow|implicit-int"
              + "|int-conversion|incompatible-pointer-types|pointer-to-int-cast|int-to-pointer-cast"
              + "|return-type|return-stack-address|null-dereference|zero-length-array))]");

  private static final Map<String, String> KINDS =
      Map.of(
          ".* data race at (\\w+) memory .*", "a data race in $1 memory",
          "Invalid (read|write) of size .* at (\\w+) memory .*", "a $1 out of bounds in $2 memory",
          "Uninitialized value written .*", "an uninitialised value is stored",
          "Controlflow depends on uninit.*", "a branch depends on an uninitialised value",
          ".*[Uu]ninitialized (?:address|index) .*", "an uninitialised value is used",
          "Work-group divergence detected \\((.*)\\)", "not all work-items reach the same $1",
          ".*(?:not aligned|Unaligned address).*", "a misaligned access",
          "Index \\(.* exceeds static array size .*", "an index out of bounds");

  private Diagnostics() {}

  /** Why clang has refused a source. */
  static NoComparison ofClang(String output) {
    Matcher error = CLANG_ERROR.matcher(output);
    if (!error.find()) {
      return NoComparison.because("the reference cannot compile the kernel\n" + output);
    }
    String fault = error.group(1) + ": " + error.group(2).replaceFirst(" \\[-W.*", "");
    return error.group(2).matches(".*\\[-Werror,-W(?!implicit).*")
        ? NoComparison.kernelAtFault(fault)
        : NoComparison.because("the reference cannot compile the kernel: " + fault);
  }

  /** The warnings of clang that may mean undefined behaviour on a path that is not run. */
  static List<String> warningsIn(String output) {
    return SUSPECT_WARNING
        .matcher(output)
        .results()
        .map(found -> found.group(1))
        .sorted()
        .distinct()
        .toList();
  }

  static boolean startsWithCopy(String output) {
    return COPY.matcher(output.strip()).lookingAt();
  }

  /** A log without the complaints of uninitialised bytes in a struct that is copied. */
  static String withoutCopies(String log) {
    return COPY.matcher(log).replaceAll("");
  }

  /** Why a run of Oclgrind has printed something. */
  static NoComparison ofOclgrind(String output, int iterations) {
    List<String> lines = output.strip().lines().toList();
    String first = lines.get(0);
    Optional<Fault> checked = Fault.in(first);
    if (checked.equals(Optional.of(Fault.TOO_LONG))) {
      return NoComparison.because(
          "a work-item runs more than " + iterations + " iterations of loops");
    } else if (checked.filter(Fault::isOfTheReference).isPresent()) {
      return NoComparison.because(checked.get().toString());
    }
    Optional<String> kind =
        checked
            .map(Fault::toString)
            .or(
                () ->
                    KINDS.entrySet().stream()
                        .filter(known -> first.matches(known.getKey()))
                        .map(known -> first.replaceFirst(known.getKey(), known.getValue()))
                        .findFirst());
    if (kind.isEmpty()) {
      String cause = first.contains("FATAL") && lines.size() > 1 ? lines.get(1) : first;
      return NoComparison.because("Oclgrind cannot run the kernel: " + cause);
    }
    List<String> places =
        PLACE
            .matcher(output)
            .results()
            .map(at -> at.group(2) + ":" + at.group(1))
            .limit(2)
            .toList();
    String other =
        places.stream().distinct().skip(1).map(place -> ", with " + place).collect(joining());
    return NoComparison.kernelAtFault(
        places.stream().limit(1).map(place -> place + ": ").collect(joining())
            + kind.get()
            + (first.contains("race") ? other : ""));
  }
}
