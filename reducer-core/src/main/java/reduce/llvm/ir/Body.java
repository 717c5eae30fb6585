package reduce.llvm.ir;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The blocks of a function. They are parsed, and analysed, when first needed. */
public final class Body {
  public static final Body NONE = of(List.of());

  /** A body as the input has it, between its braces. */
  public record Unparsed(String text, Set<Symbol> references, Supplier<List<Block>> parser) {}

  private final @Nullable Unparsed source;
  private final Supplier<List<Block>> blocks;
  private final Supplier<Uses> uses = new Lazy<>(() -> new Uses(blocks()));
  private final Supplier<ControlFlow> flow = new Lazy<>(() -> new ControlFlow(blocks()));

  private Body(@Nullable Unparsed source, Supplier<List<Block>> blocks) {
    this.source = source;
    this.blocks = blocks;
  }

  public static Body of(List<Block> blocks) {
    return new Body(null, () -> blocks);
  }

  public static Body of(Unparsed source) {
    return new Body(source, new Lazy<>(source.parser()));
  }

  /** The input's text, if no edit has touched this body. */
  public Optional<Unparsed> source() {
    return Optional.ofNullable(source);
  }

  boolean exists() {
    return source != null || !blocks().isEmpty();
  }

  List<Block> blocks() {
    return blocks.get();
  }

  Uses uses() {
    return uses.get();
  }

  ControlFlow flow() {
    return flow.get();
  }
}
