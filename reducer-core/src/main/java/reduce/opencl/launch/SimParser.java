package reduce.opencl.launch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import reduce.engine.SyntaxException;
import reduce.opencl.launch.Argument.Role;

/** Reads the format of {@code oclgrind-kernel}. An entry with no values is a local array. */
final class SimParser {
  private static final Pattern WORD = Pattern.compile("<[^<>]*>?|[^\\s<]+");
  private static final Set<String> FLAGS = Set.of("dump", "hex", "noinit", "null", "ro", "wo");
  private static final Set<String> SETTINGS = Set.of("size", "fill", "range");

  private record Word(String text, int line) {}

  private final List<Word> words = new ArrayList<>();
  private final BiFunction<String, Integer, ScalarType> typeOf;
  private int next;
  private int line = 1;
  private long bytes;

  SimParser(String text, BiFunction<String, Integer, ScalarType> typeOf) {
    this.typeOf = typeOf;
    List<String> lines = text.lines().toList();
    for (int at = 0; at < lines.size(); at++) {
      int number = at + 1;
      WORD.matcher(lines.get(at).replaceFirst("#.*", ""))
          .results()
          .forEach(word -> words.add(new Word(word.group(), number)));
    }
  }

  SimFile file() throws SyntaxException {
    take("the name of the kernel's file");
    String kernel = take("the name of the kernel");
    int kernelLine = line;
    List<Integer> global = sizes("global");
    if (global.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b)
        > Launch.MOST_WORK_ITEMS) {
      throw error("a launch may have at most " + Launch.MOST_WORK_ITEMS + " work-items");
    }
    List<Integer> local = sizes("local");
    for (int at = 0; at < global.size(); at++) {
      if (global.get(at) % local.get(at) != 0) {
        throw error(
            "the local size %d does not divide the global size %d"
                .formatted(local.get(at), global.get(at)));
      }
    }
    List<Argument> arguments = new ArrayList<>();
    List<Integer> lines = new ArrayList<>();
    while (next < words.size()) {
      lines.add(words.get(next).line());
      arguments.add(argument(header(), typeOf.apply(kernel, arguments.size())));
    }
    return new SimFile(new Launch(kernel, global, local, arguments), kernelLine, lines);
  }

  private List<Integer> sizes(String which) throws SyntaxException {
    List<Integer> sizes = new ArrayList<>();
    while (sizes.size() < 3) {
      String what = "three " + which + " sizes";
      String size = take(what);
      if (!size.matches("0*[1-9]\\d{0,8}")) {
        throw error("expected %s of 1 or more, and found `%s`".formatted(what, size));
      }
      sizes.add(Integer.valueOf(size));
    }
    return sizes;
  }

  /** The flags and settings between the angle brackets. */
  private Map<String, String> header() throws SyntaxException {
    String header = take("an argument");
    if (!header.matches("<.*>")) {
      throw error("expected an argument such as <size=4 int>, and found `" + header + "`");
    }
    Map<String, String> settings = new HashMap<>();
    for (String word : header.substring(1, header.length() - 1).strip().split("\\s+", -1)) {
      String[] parts = word.split("=", 2);
      boolean isType = ScalarType.named(word).isPresent();
      if (!isType && !(parts.length == 1 ? FLAGS : SETTINGS).contains(parts[0])) {
        throw error("`" + word + "` means nothing in an argument's header");
      }
      if (settings.put(isType ? "type" : parts[0], parts[parts.length - 1]) != null) {
        throw error("the argument has a second " + (isType ? "type" : parts[0]));
      }
    }
    return settings;
  }

  private Argument argument(Map<String, String> header, ScalarType usual) throws SyntaxException {
    ScalarType type = ScalarType.named(header.getOrDefault("type", "")).orElse(usual);
    if (header.containsKey("null")) {
      return new Argument(type, List.of(), Role.INPUT);
    }
    int count = count(header.getOrDefault("size", ""), type);
    boolean isHex = header.containsKey("hex");
    Role role = header.containsKey("dump") ? Role.DUMPED : Role.INPUT;
    if (header.containsKey("range")) {
      return new Argument(type, range(header.get("range"), type, isHex, count), role);
    }
    Optional<String> fill =
        Optional.ofNullable(header.getOrDefault("fill", header.containsKey("noinit") ? "0" : null));
    if (fill.isPresent()) {
      return new Argument(type, Collections.nCopies(count, value(fill.get(), type, isHex)), role);
    }
    int start = line;
    List<Long> values = new ArrayList<>();
    while (next < words.size() && !words.get(next).text().startsWith("<")) {
      values.add(value(take("a value"), type, isHex));
    }
    if (values.isEmpty()) {
      return Argument.filled(type, count, 0, Role.LOCAL);
    } else if (values.size() != count) {
      line = start;
      throw error(
          "the size calls for %d values of type %s, but there are %d"
              .formatted(count, type, values.size()));
    }
    return new Argument(type, values, role);
  }

  private int count(String size, ScalarType type) throws SyntaxException {
    if (!size.matches("0*[1-9]\\d{0,17}")) {
      throw error("the argument needs its size in bytes, as in <size=4 int>");
    }
    bytes += Long.parseLong(size);
    if (bytes > Launch.MOST_BYTES) {
      throw error("the arguments may have at most " + (Launch.MOST_BYTES >> 20) + " MiB in all");
    } else if (Long.parseLong(size) % type.bytes() != 0) {
      throw error("%s bytes are no whole number of values of type %s".formatted(size, type));
    }
    return Integer.parseInt(size) / type.bytes();
  }

  private List<Long> range(String range, ScalarType type, boolean isHex, int count)
      throws SyntaxException {
    String[] parts = range.split(":", -1);
    if (parts.length != 3) {
      throw error("a range is written as range=FIRST:STEP:LAST");
    }
    long first = value(parts[0], type, isHex);
    long step = value(parts[1], type, isHex);
    double last = type.numberOf(value(parts[2], type, isHex));
    double steps = (last - type.numberOf(first)) / type.numberOf(step);
    if (!(steps > count - 1.5 && steps < count)) {
      throw error("the size calls for %d values, which the range does not give".formatted(count));
    }
    return LongStream.range(0, count)
        .mapToObj(
            index ->
                type.isFloating()
                    ? type.of(type.numberOf(first) + index * type.numberOf(step))
                    : type.truncated(first + index * step))
        .toList();
  }

  private long value(String text, ScalarType type, boolean isHex) throws SyntaxException {
    try {
      return type.parse(text, isHex);
    } catch (NumberFormatException e) {
      throw error("`%s` is no value of type %s".formatted(text, type));
    }
  }

  private String take(String what) throws SyntaxException {
    if (next == words.size()) {
      throw error("the file ends before " + what);
    }
    line = words.get(next).line();
    return words.get(next++).text();
  }

  private SyntaxException error(String message) {
    return new SyntaxException(line, message);
  }
}
