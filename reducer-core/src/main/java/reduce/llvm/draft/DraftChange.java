package reduce.llvm.draft;

import reduce.llvm.edit.Change;

/** What an edit does to a module. It says only what goes or changes; the repair does the rest. */
@FunctionalInterface
public interface DraftChange extends Change {
  void applyTo(Draft draft);
}
