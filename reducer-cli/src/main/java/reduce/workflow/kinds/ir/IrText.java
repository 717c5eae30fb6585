package reduce.workflow.kinds.ir;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Host;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.llvm.Llvm;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Sample;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.prose.Outputs;

/**
 * The text of an IR input, and the LLVM that reads it.
 *
 * @param llvm null for text if none that is installed suits the tool
 * @param suitsTool whether the tool is known, or at least likely, to read what that LLVM writes
 */
record IrText(String text, @Nullable Llvm llvm, boolean suitsTool, Sample sample) {
  private static final Pattern TRIPLE = Pattern.compile("target triple = \"([^\"]*)\"");
  private static final Pattern IDENT = Pattern.compile("clang version (\\d{1,2})\\.");

  private static final Pattern OPAQUE_POINTER = Pattern.compile("(?m)^[^;\"\\n]*[ (]ptr[ ,)]");
  private static final int OPAQUE_POINTERS_ON_REQUEST = 14;

  /**
   * The LLVM that is sure to be right, if one is: the user's, the tool's, or the producer's.
   *
   * @param readers the programs that will read candidates
   */
  private static Optional<Llvm> matchingLlvm(TestSetup setup, List<Path> readers) {
    return installedLlvm(setup, readers)
        .map(
            llvm ->
                needsOpaquePointers(setup, llvm)
                    ? new Llvm(llvm.assembler(), List.of("-opaque-pointers"))
                    : llvm);
  }

  private static boolean needsOpaquePointers(TestSetup setup, Llvm llvm) {
    return setup
            .spec()
            .commands()
            .anyMatch(command -> command.toString().matches("(?s).* --?opaque-pointers\\b.*"))
        && setup.host().builds().llvmOf(llvm.assembler()).orElse(0) == OPAQUE_POINTERS_ON_REQUEST
        && !setup.input().isBinary()
        && OPAQUE_POINTER.matcher(setup.input().text()).find();
  }

  private static Optional<Llvm> installedLlvm(TestSetup setup, List<Path> readers) {
    Path named = setup.spec().llvmBin();
    if (named != null) {
      return Optional.of(LlvmFinder.in(named));
    }
    Builds builds = setup.host().builds();
    LlvmFinder finder = new LlvmFinder(builds);
    OptionalInt producer = Bitcode.producer(setup.input().bytes());
    return readers.stream()
        .filter(reader -> builds.llvmOf(reader).isPresent())
        .min(Comparator.comparingInt(reader -> builds.llvmOf(reader).orElseThrow()))
        .filter(reader -> builds.llvmOf(reader).orElseThrow() >= producer.orElse(0))
        .flatMap(finder::assemblerFor)
        .map(Llvm::new)
        .or(() -> producer.isPresent() ? finder.ofVersion(producer.getAsInt()) : Optional.empty());
  }

  static IrText read(TestSetup setup, List<Path> readers) throws InterruptedException {
    Optional<Llvm> matching = matchingLlvm(setup, readers);
    Input input = setup.input();
    if (input.isBinary()) {
      return disassembled(setup, matching);
    }
    String text = input.text();
    OptionalInt writer =
        IDENT
            .matcher(text)
            .results()
            .mapToInt(ident -> Integer.parseInt(ident.group(1)))
            .findFirst();
    boolean toolIsKnown =
        readers.stream().anyMatch(reader -> setup.host().builds().llvmOf(reader).isPresent());
    Llvm llvm =
        matching.isPresent() || toolIsKnown
            ? matching.orElse(null)
            : closestTo(text, writer, setup.host());
    return new IrText(
        text, llvm, llvm != null, new Sample(Sample.Format.IR_TEXT, tripleOf(text), writer, text));
  }

  /** The LLVM that wrote the text, or the oldest that reads it, or the newest to say why not. */
  private static @Nullable Llvm closestTo(String text, OptionalInt writer, Host host)
      throws InterruptedException {
    LlvmFinder finder = new LlvmFinder(host.builds());
    for (Llvm llvm : finder.from(writer.orElse(0))) {
      if (llvm.assemble(host.runner(), text, Llvm.UNVERIFIED).bitcode().isPresent()) {
        return llvm;
      }
    }
    List<Llvm> all = finder.from(0);
    return all.isEmpty() ? null : all.get(all.size() - 1);
  }

  private static IrText disassembled(TestSetup setup, Optional<Llvm> matching)
      throws InterruptedException {
    Input input = setup.input();
    OptionalInt producer = Bitcode.producer(input.bytes());
    Builds builds = setup.host().builds();
    List<Llvm> able =
        matching.map(List::of).orElseGet(() -> new LlvmFinder(builds).from(producer.orElse(0)));
    String complaint = "";
    for (Llvm llvm : able) {
      Run run = llvm.disassemble(setup.host().runner(), input.bytes(), List.of());
      if (run.product().isPresent()) {
        String text = ByteText.asText(run.product().get());
        return new IrText(
            text,
            llvm,
            matching.isPresent(),
            new Sample(Sample.Format.BITCODE, tripleOf(text), producer, text));
      }
      complaint = run.output();
    }
    if (able.stream()
        .allMatch(llvm -> builds.llvmOf(llvm.assembler()).orElse(0) < producer.orElse(0))) {
      String version = producer.isPresent() ? " " + producer.getAsInt() : "";
      throw UserError.missingTool(
          "%s is bitcode of LLVM%s, and no llvm-dis that can read it was found. Install LLVM%s, or name the directory of its llvm-dis and llvm-as in --llvm-bin."
              .formatted(input.name(), version, version));
    }
    throw UserError.badInput(
        "%s is cut off or damaged; fetch or make it again. llvm-dis says:%s"
            .formatted(input.name(), Outputs.quoted(complaint)));
  }

  private static String tripleOf(String text) {
    int at = text.indexOf("target triple");
    Matcher triple = TRIPLE.matcher(text).region(Math.max(at, 0), text.length());
    return triple.lookingAt() ? triple.group(1) : "";
  }
}
