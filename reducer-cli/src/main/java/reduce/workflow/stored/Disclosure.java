package reduce.workflow.stored;

import java.util.List;

/**
 * What the published files still hold of the user's, and what stays out of them.
 *
 * @param words those that the failure needs, and the names of the programs that show it
 * @param scripts the files that are published as they are
 * @param unpublished the results that were not reduced to their end
 */
public record Disclosure(List<String> words, List<String> scripts, List<String> unpublished) {
  /** That of an older report, or of one that is itself published. */
  public Disclosure() {
    this(List.of(), List.of(), List.of());
  }
}
