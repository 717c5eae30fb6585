package reduce.opencl.launched;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.engine.SyntaxException;
import reduce.opencl.OpenClC;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.LaunchComment;

/**
 * OpenCL C with a launch. It has every pass of the language, and passes that shrink the launch.
 *
 * @param failure what the comparison printed for the original
 */
public record LaunchedOpenClC(OpenClC plain, String failure)
    implements Language<LaunchedKernel, Change> {
  /** One work-item fewer is worth more than any change to the data. */
  private static final long WEIGHT_OF_A_WORK_ITEM = 1L << 32;

  /** The edits of a pass over the source alone. */
  private record OfSource(Pass<Source, Rewrite> pass) implements Pass<LaunchedKernel, Change> {
    @Override
    public Stream<Edit<Change>> edits(LaunchedKernel kernel) {
      return pass.edits(kernel.source())
          .map(
              edit ->
                  new Edit<>(
                      edit.node(),
                      edit.variant(),
                      edit.risk(),
                      new Change(List.of(edit.change()), launch -> launch)));
    }

    @Override
    public String name() {
      return pass.name();
    }
  }

  @Override
  public LaunchedKernel parse(String text) throws SyntaxException {
    return new LaunchedKernel(
        plain.parse(LaunchComment.sourceOf(text)),
        LaunchComment.launchOf(text).orElseThrow(() -> new SyntaxException(1, "it has no launch")));
  }

  @Override
  public String print(LaunchedKernel kernel) {
    return LaunchComment.attach(plain.print(kernel.source()), kernel.launch());
  }

  @Override
  public Size size(LaunchedKernel kernel) {
    Size code = plain.size(kernel.source());
    Launch launch = kernel.launch();
    long data = launch.arguments().stream().mapToLong(SimplifyValues::complexityOf).sum();
    return new Size(
        code.tokens(),
        launch.workItems() * WEIGHT_OF_A_WORK_ITEM + code.complexity(),
        code.bytes() + data);
  }

  /** Before each phase that minimises, the work-items are cut down as far as they will go. */
  @Override
  public List<Phase<LaunchedKernel, Change>> plan() {
    List<Phase<LaunchedKernel, Change>> plan = new ArrayList<>();
    for (Phase<Source, Rewrite> phase : plain.plan()) {
      List<List<Pass<LaunchedKernel, Change>>> tiers =
          new ArrayList<>(phase.tiers().stream().map(LaunchedOpenClC::ofSource).toList());
      if (phase.goal() == Phase.Goal.MINIMISE) {
        plan.add(new Phase<>(Phase.Goal.NORMALISE, List.of(List.of(new PickWorkItem(failure)))));
        tiers.add(0, List.of(new ShrinkWorkSizes()));
        tiers.add(1, List.of(new StoreValues()));
        tiers.add(List.of(new ShrinkBuffers()));
        tiers.add(List.of(new SimplifyValues()));
      }
      plan.add(new Phase<>(phase.goal(), tiers));
    }
    return plan;
  }

  @Override
  public List<Pass<LaunchedKernel, Change>> detours() {
    return ofSource(plain.detours());
  }

  @Override
  public List<Pass<LaunchedKernel, Change>> variations() {
    return ofSource(plain.variations());
  }

  private static List<Pass<LaunchedKernel, Change>> ofSource(List<Pass<Source, Rewrite>> passes) {
    return passes.stream().<Pass<LaunchedKernel, Change>>map(OfSource::new).toList();
  }

  @Override
  public Optional<LaunchedKernel> apply(LaunchedKernel kernel, List<Change> changes) {
    Launch launch = kernel.launch();
    for (Change change : changes) {
      launch = change.ofLaunch().apply(launch);
    }
    LaunchedKernel relaunched = new LaunchedKernel(kernel.source(), launch);
    List<Rewrite> rewrites = changes.stream().flatMap(each -> each.rewrites().stream()).toList();
    return rewrites.isEmpty()
        ? Optional.of(relaunched)
        : plain
            .apply(kernel.source(), rewrites)
            .flatMap(source -> ArgumentRepair.of(relaunched, source))
            .filter(LaunchedOpenClC::hasOutput);
  }

  private static boolean hasOutput(LaunchedKernel kernel) {
    return kernel.launch().arguments().stream()
        .anyMatch(argument -> argument.role() == Argument.Role.DUMPED);
  }

  @Override
  public boolean staysSupported(LaunchedKernel kernel, LaunchedKernel candidate) {
    return plain.staysSupported(kernel.source(), candidate.source())
        && !UncheckedCode.isNewIn(candidate.source(), kernel.source());
  }
}
