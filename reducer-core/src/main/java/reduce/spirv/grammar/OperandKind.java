package reduce.spirv.grammar;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A kind of operand. There is one object for each, so kinds compare by identity. */
public final class OperandKind {
  /** How the words of an operand are to be read. */
  public enum Category {
    ID,
    STRING,
    NUMBER,
    /** One of the listed values. */
    CHOICE,
    /** Any of the listed bits. */
    MASK,
    /** An instruction of an extended set. */
    SET,
    /** A word with no known meaning. */
    RAW
  }

  public static final OperandKind ID = new OperandKind("id", Category.ID);
  public static final OperandKind STRING = new OperandKind("string", Category.STRING);
  public static final OperandKind INTEGER = number(NumberFormat.integer(32, false));

  /** A word that is known not to be an id. */
  public static final OperandKind WORD = new OperandKind("word", Category.RAW);

  /** A word that the grammar does not explain, and so may be an id. */
  public static final OperandKind OPAQUE = new OperandKind("opaque", Category.RAW);

  private final String name;
  private final Category category;
  private final @Nullable NumberFormat format;
  private final Map<Integer, GrammarEntry> byNumber = new HashMap<>();
  private final Map<String, GrammarEntry> byName = new HashMap<>();
  private boolean hasParameters;

  OperandKind(String name, Category category) {
    this(name, category, null);
  }

  private OperandKind(String name, Category category, @Nullable NumberFormat format) {
    this.name = name;
    this.category = category;
    this.format = format;
  }

  static OperandKind number(NumberFormat format) {
    return new OperandKind("number", Category.NUMBER, format);
  }

  void add(GrammarEntry form, List<String> spellings) {
    byNumber.putIfAbsent(form.number(), form);
    spellings.forEach(spelling -> byName.put(spelling, form));
    hasParameters |= !form.slots().isEmpty();
  }

  public String name() {
    return name;
  }

  public Category category() {
    return category;
  }

  /** The format of a kind of numbers. */
  public NumberFormat format() {
    return requireNonNull(format);
  }

  public Optional<GrammarEntry> form(int number) {
    return Optional.ofNullable(byNumber.get(number));
  }

  public Optional<GrammarEntry> form(String spelling) {
    return Optional.ofNullable(byName.get(spelling));
  }

  /** The known values that a word stands for; of a mask, from the lowest bit up. */
  public List<GrammarEntry> forms(int word) {
    if (category != Category.MASK || word == 0) {
      GrammarEntry form = byNumber.get(word);
      return form == null ? List.of() : List.of(form);
    }
    List<GrammarEntry> forms = new ArrayList<>();
    for (int rest = word; rest != 0; rest &= rest - 1) {
      form(Integer.lowestOneBit(rest)).ifPresent(forms::add);
    }
    return forms;
  }

  /** Whether the grammar has a name for all of the word. */
  public boolean knows(int word) {
    int parts = category == Category.MASK && word != 0 ? Integer.bitCount(word) : 1;
    return forms(word).size() == parts;
  }

  /** Whether an unknown value might bring operands of its own. */
  boolean hasParameters() {
    return hasParameters || category == Category.SET;
  }

  /** Whether this is a set of instructions that take only ids and mean nothing to the program. */
  public boolean isNonSemantic() {
    return name.startsWith(Grammar.NON_SEMANTIC);
  }

  /** Whether this is a set of instructions for a debugger. */
  public boolean isDebugInfo() {
    return category == Category.SET && name.contains("DebugInfo");
  }

  @Override
  public String toString() {
    return name;
  }
}
