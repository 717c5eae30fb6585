package reduce.opencl;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import reduce.engine.EntryPoint;
import reduce.engine.Language;
import reduce.engine.Pass;
import reduce.engine.Phase;
import reduce.engine.Size;
import reduce.opencl.edit.Editor;
import reduce.opencl.edit.Rewrite;
import reduce.opencl.edit.Source;
import reduce.opencl.edit.UndefinedFunctions;
import reduce.opencl.passes.EntryPoints;
import reduce.opencl.passes.Plan;
import reduce.opencl.preprocess.Environment;

/**
 * OpenCL C and C++ for OpenCL. A source shrinks to one formatted file that needs no header, and
 * that has no implicit int, undeclared name, missing return or uninitialised read that it did not
 * have.
 */
public final class OpenClC implements Language<Source, Rewrite> {
  private final String failureOutput;
  private final Environment environment;
  private final boolean canLink;

  /**
   * The language for one reduction.
   *
   * @param failureOutput what the failing command printed, for the names that it mentions
   */
  public OpenClC(String failureOutput, Includes includes) {
    this(failureOutput, includes, true);
  }

  /**
   * The language for a tool that may need every definition, as clspv does.
   *
   * @param canLink whether another file may define what this one declares
   */
  public OpenClC(String failureOutput, Includes includes, boolean canLink) {
    this(failureOutput, includes.environment(), canLink);
  }

  /** The language in the dialect of an environment. This constructor is not public API. */
  @SuppressWarnings("exports")
  public OpenClC(String failureOutput, Environment environment, boolean canLink) {
    this.canLink = canLink;
    this.failureOutput = failureOutput;
    this.environment = environment;
  }

  /** Reads any text, and prints it back unchanged. */
  @Override
  public Source parse(String text) {
    return Source.of(text, environment.dialect());
  }

  @Override
  public String print(Source source) {
    return source.toString();
  }

  @Override
  public Size size(Source source) {
    return source.size();
  }

  @Override
  public List<Phase<Source, Rewrite>> plan() {
    return Plan.of(failureOutput, environment);
  }

  @Override
  public List<Pass<Source, Rewrite>> detours() {
    // A pin is written with C's attributes and qualifiers.
    return environment.dialect().isShader() ? List.of() : Plan.detours();
  }

  @Override
  public List<Pass<Source, Rewrite>> variations() {
    return Plan.variations();
  }

  @Override
  public List<EntryPoint> entryPoints(Source source) {
    return new EntryPoints(source).all();
  }

  @Override
  public Optional<Source> keeping(Source source, Set<String> entryPoints) {
    return new EntryPoints(source).keeping(entryPoints);
  }

  @Override
  public List<Pass<Source, Rewrite>> removals() {
    return Plan.removals();
  }

  @Override
  public Optional<Source> apply(Source source, List<Rewrite> rewrites) {
    return Editor.apply(source, rewrites);
  }

  @Override
  public boolean staysSupported(Source source, Source candidate) {
    return canLink || !UndefinedFunctions.areNew(source, candidate);
  }
}
