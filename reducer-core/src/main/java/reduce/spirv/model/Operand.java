package reduce.spirv.model;

import java.util.Arrays;
import java.util.List;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.OperandKind;
import reduce.spirv.grammar.Strings;

/** One word of an instruction. A string or a wide number takes several. */
public record Operand(OperandKind kind, int word) {
  public static Operand id(int id) {
    return new Operand(OperandKind.ID, id);
  }

  /** An enumerant by its names in the grammar, such as {@code StorageClass} and {@code Input}. */
  public static Operand named(String kind, String name) {
    OperandKind values = Grammar.kind(kind);
    return new Operand(values, values.form(name).orElseThrow().number());
  }

  public static List<Operand> string(String text) {
    return Arrays.stream(Strings.encode(text))
        .mapToObj(w -> new Operand(OperandKind.STRING, w))
        .toList();
  }

  public boolean isId() {
    return kind == OperandKind.ID;
  }

  public boolean mayBeId() {
    return kind == OperandKind.ID || kind == OperandKind.OPAQUE;
  }

  /** The name of an enumerant or an extended instruction; empty for anything else. */
  public String name() {
    return kind.form(word).map(GrammarEntry::name).orElse("");
  }

  /** Whether it should be an enumerant, but has a value that the grammar lacks. */
  public boolean isUnknownValue() {
    OperandKind.Category category = kind.category();
    return (category == OperandKind.Category.CHOICE || category == OperandKind.Category.MASK)
        && !kind.knows(word);
  }

  public Operand withWord(int newWord) {
    return new Operand(kind, newWord);
  }
}
