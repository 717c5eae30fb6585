package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Operations on lists of terms. */
public final class Terms {
  private Terms() {}

  /** Replaces each term, and leaves out those that become {@link Word#NOTHING}. */
  public static List<Term> map(List<? extends Term> terms, UnaryOperator<Term> replacement) {
    if (terms.isEmpty()) {
      return List.of();
    }
    List<Term> mapped = new ArrayList<>(terms.size());
    for (Term term : terms) {
      Term replaced = replacement.apply(term);
      if (!(replaced instanceof Word word && word.text().isEmpty())) {
        mapped.add(replaced);
      }
    }
    return mapped;
  }

  /** Replaces each term by another of the same class. */
  static <T extends Term> List<T> map(List<T> terms, Class<T> sort, UnaryOperator<Term> change) {
    List<T> mapped = new ArrayList<>(terms.size());
    terms.forEach(term -> mapped.add(sort.cast(change.apply(term))));
    return mapped;
  }

  /** The terms of a class in the list itself. */
  public static <T extends Term> List<T> only(Class<T> sort, List<? extends Term> terms) {
    List<T> found = new ArrayList<>();
    for (Term term : terms) {
      if (sort.isInstance(term)) {
        found.add(sort.cast(term));
      }
    }
    return found;
  }

  /** The list with one term replaced, or removed if the replacement is {@link Word#NOTHING}. */
  public static List<Term> with(List<? extends Term> terms, int index, Term replacement) {
    List<Term> changed = new ArrayList<>(terms);
    changed.set(index, replacement);
    return map(changed, UnaryOperator.identity());
  }

  /** The list without the modifiers of the given kinds. */
  public static List<Term> without(List<Term> terms, Predicate<String> kinds) {
    return map(
        terms, term -> term instanceof Modifier m && kinds.test(m.kind()) ? Word.NOTHING : term);
  }

  /** The first modifier of a kind in the list itself. */
  public static Optional<Modifier> modifier(List<? extends Term> terms, String kind) {
    return only(Modifier.class, terms).stream().filter(m -> m.kind().equals(kind)).findFirst();
  }

  /** The terms of a class that a rewrite visits. */
  static <T extends Term> List<T> collect(Class<T> sort, Consumer<UnaryOperator<Term>> rewrite) {
    List<T> found = new ArrayList<>();
    rewrite.accept(
        term -> {
          if (sort.isInstance(term)) {
            found.add(sort.cast(term));
          }
          return term;
        });
    return found;
  }
}
