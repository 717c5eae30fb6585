package reduce.spirv.text;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.spirv.model.Header;

/** The header as the comments that open assembly, in the layout of spirv-dis. */
public final class HeaderComments {
  private static final Pattern FIELD = Pattern.compile(";\\s*([A-Z][a-z ]+):\\s*(\\S+)");
  private static final Pattern VERSION = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})");
  private static final Pattern WORD = Pattern.compile("0x\\p{XDigit}{1,8}|0|[1-9]\\d{0,9}");

  private final Map<String, String> fields = new HashMap<>();

  /** Reads the comments before the first instruction. */
  public HeaderComments(String text) {
    text.lines()
        .map(String::strip)
        .takeWhile(line -> line.isEmpty() || line.startsWith(";"))
        .map(FIELD::matcher)
        .filter(Matcher::matches)
        .forEach(field -> fields.putIfAbsent(field.group(1), field.group(2)));
  }

  boolean statesBound() {
    return WORD.matcher(fields.getOrDefault("Bound", "")).matches();
  }

  /** The header, with what spirv-as would write where the comments give no word. */
  public Header header() {
    Matcher version = VERSION.matcher(fields.getOrDefault("Version", ""));
    return new Header(
        version.matches()
            ? Integer.parseInt(version.group(1)) << 16 | Integer.parseInt(version.group(2)) << 8
            : word("Version", Header.UNSTATED),
        word("Generator", Header.ASSEMBLER),
        word("Bound", 0),
        word("Schema", 0),
        "big-endian".equals(fields.get("Byte order")));
  }

  private int word(String field, int otherwise) {
    String value = fields.getOrDefault(field, "");
    return WORD.matcher(value).matches() ? Long.decode(value).intValue() : otherwise;
  }

  static String print(Header header) {
    StringBuilder text = new StringBuilder("; SPIR-V\n");
    if (header.version() != Header.UNSTATED) {
      String version = header.versionName().orElseGet(() -> hex(header.version()));
      text.append("; Version: ").append(version).append('\n');
    }
    if (header.generator() != Header.ASSEMBLER) {
      text.append("; Generator: ").append(hex(header.generator())).append('\n');
    }
    text.append("; Bound: ").append(Integer.toUnsignedString(header.bound())).append('\n');
    if (header.schema() != 0) {
      text.append("; Schema: ").append(hex(header.schema())).append('\n');
    }
    return text.append(header.isBigEndian() ? "; Byte order: big-endian\n" : "").toString();
  }

  static String hex(int word) {
    return "0x" + Long.toHexString(1L << 32 | Integer.toUnsignedLong(word)).substring(1);
  }
}
