package reduce.oracles.llvm;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.Encoder;
import reduce.oracles.host.Host;

/** Turns IR into what a tool reads, but only if it passes LLVM's verifier. */
public final class IrEncoders implements AutoCloseable {
  /** One text is asked about again and again while its command shrinks. */
  private record Latest(String text, boolean exact, Assembly assembly) {}

  private final Llvm llvm;
  private final Host host;
  private final @Nullable LlvmAssembler verifying;
  private volatile @Nullable Latest latest;
  private volatile boolean originalLosesDebugInfo;

  private IrEncoders(Llvm llvm, Host host, @Nullable LlvmAssembler verifying) {
    this.llvm = llvm;
    this.host = host;
    this.verifying = verifying;
  }

  /** Encoders that use one LLVM; with {@code verify} off they take whatever it can parse. */
  public static IrEncoders start(Llvm llvm, Host host, boolean verify) {
    return new IrEncoders(llvm, host, verify ? LlvmAssembler.of(llvm, host) : null);
  }

  /** The fastest encoder, to bitcode or to text. Its bitcode has use lists in no set order. */
  public Encoder quick(boolean toBitcode) {
    return text -> encode(text, assemble(text, false), toBitcode);
  }

  /** The encoder that gives the bytes of llvm-as. */
  public Encoder exact(boolean toBitcode) {
    return text -> encode(text, assemble(text, toBitcode), toBitcode);
  }

  public Optional<byte[]> bitcode(String text) throws InterruptedException {
    return assemble(text, true).bitcode();
  }

  public boolean accepts(String text) throws InterruptedException {
    return isSound(assemble(text, false));
  }

  /** Assembles the original. If LLVM drops its debug info, candidates may lose theirs too. */
  public Assembly learnFrom(String original) throws InterruptedException {
    Assembly assembly = assemble(original, true);
    originalLosesDebugInfo = assembly.lostDebugInfo();
    return assembly;
  }

  private byte[] encode(String text, Assembly assembly, boolean toBitcode)
      throws Encoder.Malformed {
    if (!isSound(assembly)) {
      throw new Encoder.Malformed(assembly.complaints().strip());
    }
    return toBitcode ? assembly.bitcode().orElseThrow() : ByteText.of(text);
  }

  private boolean isSound(Assembly assembly) {
    return assembly.bitcode().isPresent() && (originalLosesDebugInfo || !assembly.lostDebugInfo());
  }

  private Assembly assemble(String text, boolean exact) throws InterruptedException {
    Latest known = latest;
    if (known != null && known.exact() == exact && known.text().equals(text)) {
      return known.assembly();
    }
    Assembly assembly =
        exact || verifying == null
            ? llvm.assemble(host.runner(), text, verifying == null ? Llvm.UNVERIFIED : List.of())
            : verifying.assemble(text);
    latest = new Latest(text, exact, assembly);
    return assembly;
  }

  @Override
  public void close() {
    if (verifying != null) {
      verifying.close();
    }
  }
}
