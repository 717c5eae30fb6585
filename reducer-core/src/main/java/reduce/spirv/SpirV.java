package reduce.spirv;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.EntryPoint;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.engine.SyntaxException;
import reduce.spirv.analysis.KernelFaults;
import reduce.spirv.edit.Change;
import reduce.spirv.edit.Editor;
import reduce.spirv.edit.EntryPoints;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.passes.Plan;
import reduce.spirv.text.Assembler;
import reduce.spirv.text.Printer;

/**
 * SPIR-V, valid or not, for kernels and shaders. Its text is assembly that loses no bit of the
 * binary, and {@link SpirvFiles} converts between the two.
 */
public final class SpirV implements Language<SpirvModule, Change> {
  private final String failure;

  /** Takes what the tool printed on the original, since what that names is cut last. */
  public SpirV(String failureOutput) {
    this.failure = failureOutput;
  }

  @Override
  public SpirvModule parse(String text) throws SyntaxException {
    return Assembler.parse(text);
  }

  @Override
  public String print(SpirvModule module) {
    return Printer.print(module);
  }

  /** Tokens are words. Of two modules with as many, the one with less code and fewer hints wins. */
  @Override
  public Size size(SpirvModule module) {
    long complexity = module.instructions().stream().mapToLong(SpirV::complexity).sum();
    return new Size(module.wordCount(), complexity, 4 * module.wordCount());
  }

  private static int complexity(Instruction instruction) {
    return switch (instruction.opcode()) {
      case Op.VARIABLE, Op.FUNCTION_PARAMETER, Op.UNDEF, Op.COPY_OBJECT -> 1;
      case Op.TYPE_INT, Op.TYPE_FLOAT -> instruction.word(0) == 32 ? 0 : 1;
      case Op.TYPE_VECTOR -> Integer.SIZE - Integer.numberOfLeadingZeros(instruction.word(1) - 1);
      case Op.FUNCTION -> Integer.bitCount(instruction.word(0));
      case Op.SELECTION_MERGE -> Integer.bitCount(instruction.word(1));
      case Op.LOOP_MERGE -> Integer.bitCount(instruction.word(2));
      default -> instruction.type() == 0 ? 0 : 3;
    };
  }

  @Override
  public List<Phase<SpirvModule, Change>> plan() {
    return Plan.of(failure);
  }

  @Override
  public List<Pass<SpirvModule, Change>> variations() {
    return Plan.variations(failure);
  }

  @Override
  public List<EntryPoint> entryPoints(SpirvModule module) {
    return new EntryPoints(module).all();
  }

  @Override
  public Optional<SpirvModule> keeping(SpirvModule module, Set<String> entryPoints) {
    return new EntryPoints(module).keeping(entryPoints);
  }

  @Override
  public List<Pass<SpirvModule, Change>> removals() {
    return Plan.removals();
  }

  @Override
  public String printVariation(SpirvModule original, SpirvModule varied) {
    return Printer.printWithIdsOf(original, varied);
  }

  @Override
  public Optional<SpirvModule> apply(SpirvModule module, List<Change> changes) {
    return Editor.apply(module, changes);
  }

  @Override
  public boolean staysSupported(SpirvModule module, SpirvModule candidate) {
    return KernelFaults.of(module).containsAll(KernelFaults.of(candidate));
  }
}
