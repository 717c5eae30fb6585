package reduce.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Refusal;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.llvm.Llvm;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.process.Run;
import reduce.oracles.process.Scratch;
import reduce.oracles.spi.Sample;
import reduce.oracles.tools.Toolbox;

/**
 * The text of an IR input, and the LLVM that reads it.
 *
 * @param llvm null for text if none that is installed suits the tool
 * @param suitsTool whether the tool is known, or at least likely, to read what that LLVM writes
 */
record IrSource(String text, @Nullable Llvm llvm, boolean suitsTool, Sample sample) {
  private static final Pattern TRIPLE = Pattern.compile("target triple = \"([^\"]*)\"");
  private static final Pattern IDENT = Pattern.compile("clang version (\\d{1,2})\\.");

  /**
   * The LLVM that is sure to be right, if one is: the user's, the tool's, or the producer's.
   *
   * @param readers the programs that will read candidates
   */
  static Optional<Llvm> matchingLlvm(Harness harness, List<Path> readers) {
    Path named = harness.criteria().llvmBin();
    if (named != null) {
      return Optional.of(LlvmFinder.in(named));
    }
    OptionalInt producer = Bitcode.producer(harness.input().bytes());
    return readers.stream()
        .filter(reader -> Toolbox.llvmOf(reader).isPresent())
        .min(Comparator.comparingInt(reader -> Toolbox.llvmOf(reader).orElseThrow()))
        .filter(reader -> Toolbox.llvmOf(reader).orElseThrow() >= producer.orElse(0))
        .flatMap(LlvmFinder::assemblerFor)
        .map(Llvm::new)
        .or(
            () ->
                producer.isPresent()
                    ? LlvmFinder.ofVersion(producer.getAsInt())
                    : Optional.empty());
  }

  static IrSource read(Harness harness, List<Path> readers) throws InterruptedException {
    Optional<Llvm> matching = matchingLlvm(harness, readers);
    Input input = harness.input();
    if (input.format() == Sample.Format.BITCODE) {
      return disassembled(harness, matching);
    }
    String text = input.text();
    OptionalInt writer =
        IDENT
            .matcher(text)
            .results()
            .mapToInt(ident -> Integer.parseInt(ident.group(1)))
            .findFirst();
    boolean toolIsKnown = readers.stream().anyMatch(reader -> Toolbox.llvmOf(reader).isPresent());
    Llvm llvm =
        matching.isPresent() || toolIsKnown
            ? matching.orElse(null)
            : closestTo(text, writer, harness.scratch());
    return new IrSource(
        text, llvm, llvm != null, new Sample(input.format(), tripleOf(text), writer));
  }

  /** The LLVM that wrote the text, or the oldest that reads it, or the newest to say why not. */
  private static @Nullable Llvm closestTo(String text, OptionalInt writer, Scratch scratch)
      throws InterruptedException {
    List<Llvm> all = LlvmFinder.all();
    for (Llvm llvm : all) {
      if (llvm.major().orElse(0) >= writer.orElse(0)
          && llvm.assemble(scratch, text, Llvm.UNVERIFIED).bitcode().isPresent()) {
        return llvm;
      }
    }
    return all.isEmpty() ? null : all.get(all.size() - 1);
  }

  private static IrSource disassembled(Harness harness, Optional<Llvm> matching)
      throws InterruptedException {
    Input input = harness.input();
    OptionalInt producer = Bitcode.producer(input.bytes());
    List<Llvm> able =
        matching
            .map(List::of)
            .orElseGet(
                () ->
                    LlvmFinder.all().stream()
                        .filter(llvm -> llvm.major().orElse(0) >= producer.orElse(0))
                        .toList());
    String complaint = "";
    for (Llvm llvm : able) {
      Run run = llvm.disassemble(harness.scratch(), input.bytes(), List.of());
      if (run.product().isPresent()) {
        String text = new String(run.product().get(), UTF_8);
        return new IrSource(
            text, llvm, matching.isPresent(), new Sample(input.format(), tripleOf(text), producer));
      }
      complaint = run.output();
    }
    if (able.stream().allMatch(llvm -> llvm.major().orElse(0) < producer.orElse(0))) {
      String version = producer.isPresent() ? " " + producer.getAsInt() : "";
      throw Refusal.missingTool(
          input.name()
              + " is bitcode of LLVM"
              + version
              + ", and no llvm-dis that can read it was found. Install LLVM"
              + version
              + ", or name the folder of its llvm-dis and llvm-as in --llvm-bin.");
    }
    throw Refusal.badInput(
        input.name()
            + " is cut off or damaged; fetch or make it again. llvm-dis says:"
            + Outputs.quoted(complaint));
  }

  private static String tripleOf(String text) {
    int at = text.indexOf("target triple");
    Matcher triple = TRIPLE.matcher(text).region(Math.max(at, 0), text.length());
    return triple.lookingAt() ? triple.group(1) : "";
  }
}
