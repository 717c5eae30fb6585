package reduce.oracles.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import reduce.opencl.launch.ScalarType;

/** Where the scalars of a type are. The bytes between them are padding, and hold anything. */
public record Layout(int size, int alignment, List<Field> fields) {
  private static final Pattern VECTOR =
      Pattern.compile("(\\w+?)(?: __attribute__\\(\\(ext_vector_type\\()?(\\d*)\\)*");

  private static final Pattern SEQUENCE = Pattern.compile("([<\\[])(\\d+) x (.*)[>\\]]");
  private static final Map<String, ScalarType> OF_IR =
      Map.of(
          "i8", ScalarType.UCHAR,
          "i16", ScalarType.SHORT,
          "half", ScalarType.USHORT,
          "i32", ScalarType.INT,
          "i64", ScalarType.LONG,
          "float", ScalarType.FLOAT,
          "double", ScalarType.DOUBLE);

  /** One scalar. */
  public record Field(int offset, ScalarType type) {}

  /** The layout of a type that a kernel's metadata names, if the module tells it. */
  static Optional<Layout> named(String type, String module) {
    String name = type.replaceAll("^(?:struct|union) | ?(?:\\[\\d+])+$", "");
    Matcher vector = VECTOR.matcher(name.replaceFirst("^enum .*", "int"));
    Optional<Layout> builtIn =
        Optional.of(vector)
            .filter(Matcher::matches)
            .flatMap(
                found ->
                    ScalarType.named(found.group(1).replace("half", "ushort"))
                        .map(scalar -> of(scalar).vector(found.group(2))));
    return builtIn
        .or(() -> definitionOf("%struct." + name, module).map(body -> ofIr(body, module)))
        .or(() -> definitionOf("%union." + name, module).map(body -> ofIr(body, module)));
  }

  public static Layout of(ScalarType type) {
    return new Layout(type.bytes(), type.bytes(), List.of(new Field(0, type)));
  }

  private static Optional<String> definitionOf(String name, String module) {
    return Pattern.compile("(?m)^" + Pattern.quote(name) + " = type (.*}>?)$")
        .matcher(module)
        .results()
        .map(found -> found.group(1))
        .findFirst();
  }

  private static Layout ofIr(String type, String module) {
    Matcher sequence = SEQUENCE.matcher(type);
    if (OF_IR.containsKey(type)) {
      return of(OF_IR.get(type));
    } else if (sequence.matches()) {
      Layout element = ofIr(sequence.group(3), module);
      return sequence.group(1).equals("<")
          ? element.vector(sequence.group(2))
          : element.times(Integer.parseInt(sequence.group(2)));
    } else if (type.matches("<?\\{.*}>?")) {
      List<String> members =
          Instruction.split(type.substring(type.indexOf('{') + 1, type.lastIndexOf('}')));
      return struct(
          members.stream().map(member -> ofIr(member, module)).toList(), type.startsWith("<"));
    }
    return definitionOf(type, module)
        .map(body -> ofIr(body, module))
        .orElse(new Layout(Long.BYTES, Long.BYTES, List.of()));
  }

  private static Layout struct(List<Layout> members, boolean isPacked) {
    List<Field> fields = new ArrayList<>();
    int size = 0;
    int alignment = 1;
    for (Layout member : members) {
      int own = isPacked ? 1 : member.alignment;
      size = roundedUp(size, own);
      fields.addAll(member.at(size));
      size += member.size;
      alignment = Math.max(alignment, own);
    }
    return new Layout(Math.max(1, roundedUp(size, alignment)), alignment, fields);
  }

  private static int roundedUp(int size, int alignment) {
    return (size + alignment - 1) / alignment * alignment;
  }

  private Layout vector(String digits) {
    int lanes = digits.isEmpty() ? 1 : Integer.parseInt(digits);
    int bytes = size * (lanes == 3 ? 4 : lanes);
    return new Layout(bytes, bytes, times(lanes).fields);
  }

  /** The layout of an array. */
  public Layout times(int count) {
    return new Layout(
        size * count,
        alignment,
        IntStream.range(0, count).mapToObj(at -> at(at * size)).flatMap(List::stream).toList());
  }

  private List<Field> at(int offset) {
    return fields.stream().map(field -> new Field(offset + field.offset, field.type)).toList();
  }

  /** The type in which a launch gives its values: that of all its fields, or else plain words. */
  public ScalarType scalar() {
    List<ScalarType> types = fields.stream().map(Field::type).distinct().toList();
    return types.size() == 1 && size % types.get(0).bytes() == 0
        ? types.get(0)
        : size % Integer.BYTES == 0 ? ScalarType.UINT : ScalarType.UCHAR;
  }
}
