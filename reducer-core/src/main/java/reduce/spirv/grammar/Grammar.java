package reduce.spirv.grammar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The facts of Khronos's grammars, read from the table that build/spirv-grammar makes. */
public final class Grammar {
  static final String NON_SEMANTIC = "NonSemantic.";

  /** The set of an import that no assembler knows. */
  public static final OperandKind UNKNOWN_SET =
      new OperandKind("unknown set", OperandKind.Category.SET);

  private static final OperandKind OTHER_NON_SEMANTIC =
      new OperandKind(NON_SEMANTIC, OperandKind.Category.SET);
  private static final Map<String, OperandKind> KINDS = read();

  public static final OperandKind OPCODES = kind("Opcode");

  private Grammar() {}

  /** The kind that the grammar calls so, such as {@code StorageClass}. */
  public static OperandKind kind(String name) {
    return requireNonNull(KINDS.get(name), name);
  }

  /** The instructions that an import of this name brings. */
  public static OperandKind set(String imported) {
    boolean isNonSemantic = imported.startsWith(NON_SEMANTIC);
    // The name of a non-semantic set ends in its version.
    OperandKind set = KINDS.get(isNonSemantic ? imported.replaceFirst("\\.\\d+$", "") : imported);
    if (set != null && set.category() == OperandKind.Category.SET) {
      return set;
    }
    return isNonSemantic ? OTHER_NON_SEMANTIC : UNKNOWN_SET;
  }

  private static Map<String, OperandKind> read() {
    Map<String, OperandKind> kinds = new HashMap<>();
    kinds.put("id", OperandKind.ID);
    kinds.put("int", OperandKind.INTEGER);
    kinds.put("float", OperandKind.number(NumberFormat.ieee(32)));
    kinds.put("string", OperandKind.STRING);
    OperandKind current = null;
    for (String line : table().split("\n")) {
      String[] fields = line.split(" ");
      if (line.startsWith("=")) {
        current =
            new OperandKind(
                fields[1], OperandKind.Category.valueOf(fields[2].toUpperCase(Locale.ROOT)));
        kinds.put(current.name(), current);
      } else if (current != null) {
        current.add(form(fields), list(fields[1]));
      }
    }
    return kinds;
  }

  private static GrammarEntry form(String[] fields) {
    return new GrammarEntry(
        Integer.parseUnsignedInt(fields[0]),
        list(fields[1]).get(0),
        fields[2],
        version(fields[3]),
        list(fields[4]),
        list(fields[5]),
        List.of(fields).subList(6, fields.length));
  }

  private static int version(String field) {
    return switch (field) {
      case "-" -> 0;
      case "never" -> Integer.MAX_VALUE;
      default -> (field.charAt(0) - '0') << 16 | (field.charAt(2) - '0') << 8;
    };
  }

  private static List<String> list(String field) {
    return field.equals("-") ? List.of() : List.of(field.split(","));
  }

  /** The table as it is stored. */
  public static String table() {
    try (InputStream in = requireNonNull(Grammar.class.getResourceAsStream("grammar.txt"))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
