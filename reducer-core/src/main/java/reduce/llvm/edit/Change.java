package reduce.llvm.edit;

import reduce.llvm.draft.Draft;

/**
 * What an edit does to a module. It says only what goes or changes; the repair does the rest. Only
 * the type's name is public API: a program hands {@code LlvmIr} the changes that its passes listed.
 */
@FunctionalInterface
public interface Change {
  @SuppressWarnings("exports") // Only the built-in passes implement this.
  void applyTo(Draft draft);
}
