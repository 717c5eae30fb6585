package reduce.spirv.model;

import java.util.Arrays;
import java.util.List;
import reduce.spirv.grammar.Form;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.Kind;
import reduce.spirv.grammar.Strings;

/** One word of an instruction. A string or a wide number takes several. */
public record Operand(Kind kind, int word) {
  public static Operand id(int id) {
    return new Operand(Kind.ID, id);
  }

  /** An enumerant by its names in the grammar, such as {@code StorageClass} and {@code Input}. */
  public static Operand named(String kind, String name) {
    Kind values = Grammar.kind(kind);
    return new Operand(values, values.form(name).orElseThrow().number());
  }

  public static List<Operand> string(String text) {
    return Arrays.stream(Strings.encode(text)).mapToObj(w -> new Operand(Kind.STRING, w)).toList();
  }

  public boolean isId() {
    return kind == Kind.ID;
  }

  public boolean mayBeId() {
    return kind == Kind.ID || kind == Kind.OPAQUE;
  }

  /** The name of an enumerant or an extended instruction; empty for anything else. */
  public String name() {
    return kind.form(word).map(Form::name).orElse("");
  }

  /** Whether it should be an enumerant, but has a value that the grammar lacks. */
  public boolean isUnknownValue() {
    Kind.Category category = kind.category();
    return (category == Kind.Category.CHOICE || category == Kind.Category.MASK)
        && !kind.knows(word);
  }

  public Operand withWord(int newWord) {
    return new Operand(kind, newWord);
  }
}
