package reduce.workflow.kinds.ir;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import reduce.oracles.Bytes;
import reduce.oracles.Refusal;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Host;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.llvm.Llvm;
import reduce.oracles.llvm.LlvmFinder;
import reduce.oracles.process.Run;
import reduce.oracles.spi.Sample;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.Subject;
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
  static Optional<Llvm> matchingLlvm(Subject subject, List<Path> readers) {
    return installedLlvm(subject, readers)
        .map(
            llvm ->
                needsOpaquePointers(subject, llvm)
                    ? new Llvm(llvm.assembler(), List.of("-opaque-pointers"))
                    : llvm);
  }

  private static boolean needsOpaquePointers(Subject subject, Llvm llvm) {
    return subject
            .criteria()
            .commands()
            .anyMatch(command -> command.toString().matches("(?s).* --?opaque-pointers\\b.*"))
        && subject.host().builds().llvmOf(llvm.assembler()).orElse(0) == OPAQUE_POINTERS_ON_REQUEST
        && !subject.input().isBinary()
        && OPAQUE_POINTER.matcher(subject.input().text()).find();
  }

  private static Optional<Llvm> installedLlvm(Subject subject, List<Path> readers) {
    Path named = subject.criteria().llvmBin();
    if (named != null) {
      return Optional.of(LlvmFinder.in(named));
    }
    Builds builds = subject.host().builds();
    LlvmFinder finder = new LlvmFinder(builds);
    OptionalInt producer = Bitcode.producer(subject.input().bytes());
    return readers.stream()
        .filter(reader -> builds.llvmOf(reader).isPresent())
        .min(Comparator.comparingInt(reader -> builds.llvmOf(reader).orElseThrow()))
        .filter(reader -> builds.llvmOf(reader).orElseThrow() >= producer.orElse(0))
        .flatMap(finder::assemblerFor)
        .map(Llvm::new)
        .or(() -> producer.isPresent() ? finder.ofVersion(producer.getAsInt()) : Optional.empty());
  }

  static IrText read(Subject subject, List<Path> readers) throws InterruptedException {
    Optional<Llvm> matching = matchingLlvm(subject, readers);
    Input input = subject.input();
    if (input.isBinary()) {
      return disassembled(subject, matching);
    }
    String text = input.text();
    OptionalInt writer =
        IDENT
            .matcher(text)
            .results()
            .mapToInt(ident -> Integer.parseInt(ident.group(1)))
            .findFirst();
    boolean toolIsKnown =
        readers.stream().anyMatch(reader -> subject.host().builds().llvmOf(reader).isPresent());
    Llvm llvm =
        matching.isPresent() || toolIsKnown
            ? matching.orElse(null)
            : closestTo(text, writer, subject.host());
    return new IrText(
        text, llvm, llvm != null, new Sample(Sample.Format.IR_TEXT, tripleOf(text), writer));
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

  private static IrText disassembled(Subject subject, Optional<Llvm> matching)
      throws InterruptedException {
    Input input = subject.input();
    OptionalInt producer = Bitcode.producer(input.bytes());
    Builds builds = subject.host().builds();
    List<Llvm> able =
        matching.map(List::of).orElseGet(() -> new LlvmFinder(builds).from(producer.orElse(0)));
    String complaint = "";
    for (Llvm llvm : able) {
      Run run = llvm.disassemble(subject.host().runner(), input.bytes(), List.of());
      if (run.product().isPresent()) {
        String text = Bytes.asText(run.product().get());
        return new IrText(
            text,
            llvm,
            matching.isPresent(),
            new Sample(Sample.Format.BITCODE, tripleOf(text), producer));
      }
      complaint = run.output();
    }
    if (able.stream()
        .allMatch(llvm -> builds.llvmOf(llvm.assembler()).orElse(0) < producer.orElse(0))) {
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
