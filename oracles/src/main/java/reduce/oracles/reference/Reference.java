package reduce.oracles.reference;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Argument.Role;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.ScalarType;
import reduce.opencl.launch.SimFile;
import reduce.oracles.process.CallDirectory;
import reduce.oracles.process.Run;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * Runs one launch on Oclgrind: as it is, and in other ways that are just as right. Each run gives
 * the bytes of every argument afterwards.
 *
 * @param iterations of loops, at which a work-item is stopped
 */
public record Reference(
    ReferenceTools tools, CallDirectory directory, Launch launch, int iterations) {
  /** A rounded run gives about this much for a float that may have any value. */
  public static final double ANYTHING = 1e20;

  private static final String TEXT = "instrumented.ll";
  private static final String BITCODE = "instrumented.bc";
  private static final String SIM = "instrumented.sim";
  private static final String LOG = "instrumented.log";
  private static final String DUMP = "instrumented.txt";

  private static final List<String> DETECTORS =
      List.of("--data-races", "--uniform-writes", "--uninitialized");

  private static final Pattern ID =
      Pattern.compile("@_Z\\d+(get_(?:global|local|group)_id)j\\(i32 ");

  /** Why a run of clang has failed. */
  public static NoComparison refusalIn(Run clang) {
    return Diagnostics.ofClang(clang.output());
  }

  /**
   * What the run that detects undefined behaviour gives.
   *
   * @param copiesUninitialised whether it copies a struct with bytes that have no value, as it may
   */
  public record Checked(List<byte[]> values, boolean copiesUninitialised) {}

  public Checked checked(KernelModule module)
      throws NoComparison, IOException, InterruptedException {
    String output = interpret(module.ir(), DETECTORS, Map.of());
    boolean copiesUninitialised = Diagnostics.startsWithCopy(output);
    if (copiesUninitialised) {
      List<String> all = List.of("--max-errors", String.valueOf(Integer.MAX_VALUE), "--log", LOG);
      output =
          interpret(
              module.ir(), Stream.concat(DETECTORS.stream(), all.stream()).toList(), Map.of());
      output +=
          Diagnostics.withoutCopies(Files.readString(directory.path().resolve(LOG), ISO_8859_1));
    }
    return new Checked(valuesUnless(output), copiesUninitialised);
  }

  /** A run that trusts the kernel, and is quicker. */
  public List<byte[]> unchecked(KernelModule module)
      throws NoComparison, IOException, InterruptedException {
    return run(module.ir(), Map.of());
  }

  /** A run of the work-items from the last to the first. */
  public List<byte[]> reversed(KernelModule module)
      throws NoComparison, IOException, InterruptedException {
    StringBuilder ir = new StringBuilder();
    for (String line : module.ir().lines().toList()) {
      ir.append(
          line.startsWith("  ") ? ID.matcher(line).replaceAll("@reduce.reversed.$1(i32 ") : line);
      ir.append('\n');
    }
    return run(ir.toString(), Map.of());
  }

  /** Runs with rounding errors, in pairs that err in opposite directions. */
  public List<List<byte[]>> rounded(KernelModule module, Precision precision, int pairs)
      throws NoComparison, IOException, InterruptedException {
    String ir = RoundingErrors.addedTo(module.ir(), precision);
    List<List<byte[]>> runs = new ArrayList<>();
    for (int run = 0; run < 2 * pairs; run++) {
      Map<String, Object> settings =
          Map.of(
              "seed",
              0x9e3779b1 * (run / 2 * 2 + 1),
              "sign",
              run % 2 == 0 ? "1.0" : "-1.0",
              "relaxed",
              precision != Precision.FULL);
      runs.add(run(ir, settings));
    }
    return runs;
  }

  private List<byte[]> run(String ir, Map<String, Object> settings)
      throws NoComparison, IOException, InterruptedException {
    return valuesUnless(interpret(ir, List.of(), settings));
  }

  /** Runs a module, and gives what Oclgrind has to say of it. */
  private String interpret(String ir, List<String> detectors, Map<String, Object> settings)
      throws NoComparison, IOException, InterruptedException {
    write(TEXT, Checks.addedTo(ir) + runtime(settings));
    write(
        SIM,
        SimFile.print(
            BITCODE,
            launch.withArguments(launch.arguments().stream().map(Reference::asBits).toList())));
    Stage assemble = Stage.of(List.of(tools.assembler().toString(), TEXT, "-o", BITCODE));
    Stage interpret =
        Stage.of(List.of(tools.oclgrind().toString(), "--num-threads", "1", "--max-errors", "1"))
            .plus(List.of("--local-mem-size", String.valueOf(Launch.MOST_BYTES)))
            .plus(detectors)
            .plus(List.of(SIM))
            .redirecting(">", DUMP);
    Run run = directory.run(new Command(List.of(assemble, interpret)));
    if (run.termination() != Run.Termination.EXITED) {
      throw NoComparison.because("the reference has passed the limit of time or memory");
    } else if (run.output().contains("Failed to load bitcode")) {
      throw ReferenceTools.missing("a clang that is no newer than Oclgrind's LLVM", "clang-14");
    }
    return run.succeeded() || !run.output().isBlank() ? run.output() : "it has crashed";
  }

  /** Oclgrind prints floats with too few digits. */
  private static Argument asBits(Argument argument) {
    return argument.viewedAs(ScalarType.UCHAR).viewedAs(ScalarType.UINT);
  }

  private List<byte[]> valuesUnless(String diagnostics) throws IOException, NoComparison {
    if (!diagnostics.isBlank()) {
      throw Diagnostics.ofOclgrind(diagnostics, iterations);
    }
    Iterator<Long> printed =
        Files.readAllLines(directory.path().resolve(DUMP), ISO_8859_1).stream()
            .filter(line -> line.contains("] = "))
            .map(line -> Long.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
            .iterator();
    return launch.arguments().stream()
        .map(Reference::asBits)
        .map(
            argument ->
                argument.role() == Role.DUMPED
                    ? argument.with(argument.values().stream().map(old -> printed.next()).toList())
                    : argument)
        .map(Argument::bytes)
        .toList();
  }

  private String runtime(Map<String, Object> settings) throws IOException {
    Map<String, Object> all = new HashMap<>(Map.of("seed", 1, "sign", "1.0", "relaxed", false));
    all.putAll(settings);
    all.put("items", launch.workItems());
    all.put("iterations", iterations);
    all.put("tooLong", Fault.TOO_LONG.address());
    all.put("anything", IrWriter.constant(ANYTHING));
    try (InputStream text = requireNonNull(Reference.class.getResourceAsStream("runtime.ll"))) {
      return Pattern.compile("\\{(\\w+)}")
          .matcher(new String(text.readAllBytes(), ISO_8859_1))
          .replaceAll(name -> String.valueOf(all.get(name.group(1))));
    }
  }

  private void write(String file, String text) throws IOException {
    // Some file systems flush a file that is overwritten.
    Files.deleteIfExists(directory.path().resolve(file));
    Files.writeString(directory.path().resolve(file), text, ISO_8859_1);
  }
}
