package reduce.llvm;

import java.util.List;
import java.util.Optional;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.engine.SyntaxException;
import reduce.llvm.draft.DraftChange;
import reduce.llvm.draft.Editor;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.ParsedModule;
import reduce.llvm.model.IrModule;
import reduce.llvm.parse.ModuleParser;
import reduce.llvm.passes.Anchors;
import reduce.llvm.passes.MoveTypeToGlobal;
import reduce.llvm.passes.Plan;

/** LLVM IR as text, from version 3.6 to 23. Results stay in the dialect of the input. */
public final class LlvmIr implements Language<IrModule, Change> {
  private final String failure;
  private final Anchors anchors;

  /** Takes what the tool printed on the original, since what that names is cut last. */
  public LlvmIr(String failure) {
    this.failure = failure;
    this.anchors = new Anchors(failure);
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
  @SuppressWarnings("unchecked") // Each opaque type has one implementation, which the passes use.
  public List<Phase<IrModule, Change>> plan() {
    return (List<Phase<IrModule, Change>>) (List<?>) Plan.of(failure);
  }

  @Override
  @SuppressWarnings("unchecked") // As for the plan.
  public List<Pass<IrModule, Change>> variations() {
    return (List<Pass<IrModule, Change>>) (List<?>) Plan.variations(failure);
  }

  @Override
  public Optional<IrModule> apply(IrModule module, List<Change> changes) {
    ParsedModule before = (ParsedModule) module;
    boolean isFree = changes.stream().anyMatch(MoveTypeToGlobal.Move.class::isInstance);
    return Editor.apply(before, changes.stream().map(DraftChange.class::cast).toList())
        .filter(after -> isFree || anchors.hold(before, after))
        .map(IrModule.class::cast);
  }
}
