package reduce.spirv.edit;

/** What an edit does to a module. It says only what goes or changes; the repair does the rest. */
@FunctionalInterface
public interface Change {
  void applyTo(Draft draft);
}
