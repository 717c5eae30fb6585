package reduce.engine;

/**
 * One way to make a document simpler.
 *
 * @param node what the edit is about. Edits of one node are alternatives, and edits of different
 *     nodes can be tried together. It must stay the same while other parts of the document change,
 *     since the search remembers rejections by it
 * @param variant tells this edit from the pass's other edits of the node
 * @param risk the expected chance, above 0 and at most 1, that the edit loses the failure. Edits
 *     are tried from the safest up, in batches whose risks add up to an even chance. Where one of n
 *     parts is likely to be needed, each has a risk of 1/n, and the search bisects them
 * @param change what {@link Language#apply} is to do
 */
public record Edit<C>(String node, String variant, double risk, C change) {}
