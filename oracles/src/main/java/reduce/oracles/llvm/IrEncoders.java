package reduce.oracles.llvm;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.process.Forking;
import reduce.oracles.process.Runner;

/** Turns IR into what a tool reads, but only if it passes LLVM's verifier. */
public final class IrEncoders {
  /** One text is asked about again and again while its command shrinks. */
  private record Latest(String text, Assembly assembly) {}

  private final Llvm llvm;
  private final Runner runner;
  private final List<String> flags;
  private final Forking forking = Forking.ofHelper();
  private volatile @Nullable Latest latest;
  private volatile boolean originalLosesDebugInfo;

  /** Encoders that use one LLVM; with {@code verify} off they take whatever it can parse. */
  public IrEncoders(Llvm llvm, Runner runner, boolean verify) {
    this.llvm = llvm;
    this.runner = runner;
    this.flags = verify ? List.of() : Llvm.UNVERIFIED;
  }

  /** The encoder to bitcode, or to text. */
  public Encoder to(boolean bitcode) {
    return text -> {
      Assembly assembly = assemble(text);
      if (!isSound(assembly)) {
        throw new Encoder.Malformed(assembly.complaints().strip());
      }
      return bitcode ? assembly.bitcode().orElseThrow() : ByteText.of(text);
    };
  }

  public Optional<byte[]> bitcode(String text) throws InterruptedException {
    return assemble(text).bitcode();
  }

  public boolean accepts(String text) throws InterruptedException {
    return isSound(assemble(text));
  }

  /** Assembles the original. If LLVM drops its debug info, candidates may lose theirs too. */
  public Assembly learnFrom(String original) throws InterruptedException {
    Assembly assembly = assemble(original);
    originalLosesDebugInfo = assembly.lostDebugInfo();
    return assembly;
  }

  private boolean isSound(Assembly assembly) {
    return assembly.bitcode().isPresent() && (originalLosesDebugInfo || !assembly.lostDebugInfo());
  }

  private Assembly assemble(String text) throws InterruptedException {
    Latest known = latest;
    if (known != null && known.text().equals(text)) {
      return known.assembly();
    }
    Assembly assembly = llvm.assemble(call -> runner.run(call.with(forking)), text, flags);
    latest = new Latest(text, assembly);
    return assembly;
  }
}
