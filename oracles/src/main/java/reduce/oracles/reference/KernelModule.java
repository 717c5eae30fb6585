package reduce.oracles.reference;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import reduce.oracles.process.Run;

/**
 * A source as clang has compiled it for the reference.
 *
 * @param warnings those of clang that may mean undefined behaviour
 */
public record KernelModule(String ir, List<String> warnings) {
  private static final Pattern ATOMIC_CALL = Pattern.compile("(?m)^  (%\\S+) = call .*@_Z\\d+atom");

  /** Clang passes the events of a copy by a generic pointer, which Oclgrind does not have. */
  public static KernelModule of(String ir, Run clang) {
    String plain =
        ir.lines()
            .map(
                line ->
                    line.contains("opencl.event_t") || line.contains("wait_group_events")
                        ? line.replace(" addrspace(4)", "").replace("addrspacecast", "bitcast")
                        : line)
            .collect(joining("\n", "", "\n"));
    return new KernelModule(plain, Diagnostics.warningsIn(clang.output()));
  }

  public boolean has(String regex) {
    return Pattern.compile(regex, Pattern.MULTILINE).matcher(ir).find();
  }

  public boolean computesWith(String types) {
    return has(
        "^  %.* = (?!alloca|getelementptr).*\\b(?:" + types + ")\\b(?!(?: addrspace...)?\\*)");
  }

  /** Whether some code uses what an atomic operation returns. */
  public boolean usesResultOfAtomic() {
    return ATOMIC_CALL
        .matcher(ir)
        .results()
        .anyMatch(
            call ->
                Pattern.compile(Pattern.quote(call.group(1)) + "\\b")
                    .matcher(ir.substring(call.end(), ir.indexOf("\n}", call.end())))
                    .find());
  }
}
