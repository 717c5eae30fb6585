package reduce.workflow.kinds;

import java.util.List;

/**
 * What a language and its files are called.
 *
 * @param word stands for it in the names of files, as in {@code repro-ir.sh}
 * @param suffixes those of its text, with their dots and the usual one first
 * @param comment what starts a comment in it
 */
public record KindNames(String word, String title, List<String> suffixes, String comment) {}
