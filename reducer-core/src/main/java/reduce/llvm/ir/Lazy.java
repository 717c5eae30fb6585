package reduce.llvm.ir;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed at most once, by the one thread that runs a search. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private @Nullable T value;

  public Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public T get() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
