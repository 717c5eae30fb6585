package reduce.llvm;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.EntryPoint;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.engine.SyntaxException;
import reduce.llvm.draft.Editor;
import reduce.llvm.edit.Change;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;
import reduce.llvm.passes.Plan;
import reduce.llvm.passes.TriggerGuard;
import reduce.llvm.support.EntryPoints;
import reduce.llvm.support.SupportCheck;

/** LLVM IR as text, from version 3.6 to 23. Results stay in the dialect of the input. */
public final class LlvmIr implements Language<IrModule, Change> {
  private final String failure;
  private final boolean canLink;
  private final TriggerGuard triggerGuard;

  /** Takes what the tool printed on the original, since what that names is cut last. */
  public LlvmIr(String failure) {
    this(failure, true);
  }

  /**
   * The language for a tool that may need every definition, as clspv does.
   *
   * @param canLink whether another module may define what this one declares, if its triple allows
   */
  public LlvmIr(String failure, boolean canLink) {
    this.canLink = canLink;
    this.failure = failure;
    this.triggerGuard = new TriggerGuard(failure);
  }

  @Override
  public IrModule parse(String text) throws SyntaxException {
    return ModuleParser.parse(text);
  }

  @Override
  public String print(IrModule module) {
    return module.print();
  }

  @Override
  public Size size(IrModule module) {
    return module.size();
  }

  @Override
  public List<Phase<IrModule, Change>> plan() {
    return Plan.of(failure);
  }

  @Override
  public List<Pass<IrModule, Change>> detours() {
    return Plan.detours();
  }

  @Override
  public List<Pass<IrModule, Change>> variations() {
    return Plan.variations(failure);
  }

  @Override
  public List<EntryPoint> entryPoints(IrModule module) {
    return new EntryPoints(module).all();
  }

  @Override
  public Optional<IrModule> keeping(IrModule module, Set<String> entryPoints) {
    return new EntryPoints(module).keeping(entryPoints);
  }

  @Override
  public List<Pass<IrModule, Change>> removals() {
    return Plan.removals();
  }

  @Override
  public Optional<IrModule> apply(IrModule module, List<Change> changes) {
    return Editor.apply(module, draft -> changes.forEach(change -> change.applyTo(draft)))
        .filter(after -> triggerGuard.allows(module, after));
  }

  @Override
  public boolean staysSupported(IrModule module, IrModule candidate) {
    return SupportCheck.allows(module, candidate, canLink);
  }
}
