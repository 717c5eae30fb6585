package reduce.opencl.edit;

import java.util.List;
import reduce.engine.Edit;
import reduce.opencl.syntax.Node;
import reduce.opencl.syntax.Splice;

/**
 * What an edit does to a {@link Source}: splices of its tokens, and the repair that follows. Only
 * the type's name is public API: a program hands {@code OpenClC} the rewrites that its passes
 * listed.
 */
@SuppressWarnings("exports") // The members for the passes name internal types.
public final class Rewrite {
  /** What follows the splices, from least to most. Of a batch's repairs, the least is made. */
  public enum Repair {
    /** Nothing but the layout. */
    FORMAT,
    /** Nothing, and the result is not checked. */
    NONE,
    /** Nothing, but the result must parse as well as the source did, and have no new flaw. */
    CHECK,
    /** What it takes to stay valid. */
    MEND,
    /** As {@link #SWEEP}, but functions stay, and are made external so that they are compiled. */
    SWEEP_DATA,
    /** Mends, and deletes the declarations that are left unused. */
    SWEEP
  }

  private final List<Splice> splices;
  private final Repair repair;

  public Rewrite(List<Splice> splices, Repair repair) {
    this.splices = splices;
    this.repair = repair;
  }

  public static Edit<Rewrite> edit(Node node, String variant, double risk, List<Splice> splices) {
    return new Edit<>(node.id(), variant, risk, new Rewrite(splices, Repair.SWEEP));
  }

  public static Edit<Rewrite> edit(Node node, String variant, double risk, Splice... splices) {
    return edit(node, variant, risk, List.of(splices));
  }

  public List<Splice> splices() {
    return splices;
  }

  public Repair repair() {
    return repair;
  }
}
