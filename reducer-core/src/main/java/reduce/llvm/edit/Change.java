package reduce.llvm.edit;

/** What an edit does to a module. It is opaque, and {@code LlvmIr} takes only those it listed. */
public interface Change {}
