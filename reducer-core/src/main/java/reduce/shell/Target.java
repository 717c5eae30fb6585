package reduce.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A path that a program is told to write. */
record Target(ShellWord path, Kind kind) {
  enum Kind {
    /** What the program is run for, which a later one may read. */
    OUTPUT,
    /** A log, a report or a copy. */
    SIDE_OUTPUT,
    /** A file that must be there already, and is changed or removed. */
    CHANGED
  }

  private static final Pattern OUTPUT_FLAG =
      Pattern.compile("--?o|--output|-F[oc]|-MF|--?producer-out-file");
  private static final String SIDE_FLAGS =
      """
      (?:.*-)?(?:out|output|log|dump|record|stats|trace|dependency|diagnostic|dwarf|bitcode|notes\
      |usage|temp|tmp)-?(?:file|filename|dir|directory|path|file-prefix)|out|output|log|MJ|F[cdeho]\
      |Map|dumpbase|dependency-dot|serialize-diagnostics|descriptormap|header-include-file\
      |.*(?:remarks|dwarf)-output|.*(?:crash|print-ir|fragment|store|cache)-(?:path|dir)\
      |dot-cfg-dir|.*dot-filename-prefix""";
  private static final Pattern SIDE_FLAG = Pattern.compile("--?(?:" + SIDE_FLAGS + ")");

  /** Some flags name a file only after {@code =}, and are switches otherwise. */
  private static final Pattern SIDE_VALUE =
      Pattern.compile(
          "(?:--?|-W[lp],--?)(?:(?:"
              + SIDE_FLAGS
              + "|[\\w-]*-(?:out|output|log|report)|ftime-trace|fthin-link-bitcode"
              + "|fcrash-diagnostics-dir)=|(?:M?MD|MF|Map|o),)|-(?:MJ|F[cdeho])(?=[/~$.])");

  /** Many flags begin with {@code -o}, but none has a slash in its name. */
  private static final Pattern OUTPUT_VALUE =
      Pattern.compile("(?:" + OUTPUT_FLAG + ")=|-(?:o|MF)(?=[~$`]|[^=]*/)");

  /** Flags whose value is a flag for another part of the tool. */
  static final Pattern FORWARDING = Pattern.compile("-mllvm|-X[a-z][\\w-]*");

  private static final Pattern DEVICE = Pattern.compile("|-|/dev/(?!shm/).*|/proc/self/fd/\\d+");

  static List<Target> allOf(Invocation invocation) {
    List<Target> targets = new ArrayList<>();
    boolean hasFlags = !invocation.isHelper() || invocation.name().equals("sort");
    String previous = "";
    for (ShellWord word : hasFlags ? invocation.words() : invocation.prefix()) {
      Matcher output = OUTPUT_VALUE.matcher(word.text());
      Matcher side = SIDE_VALUE.matcher(word.text());
      if (FORWARDING.matcher(word.text()).matches()) {
        continue;
      } else if (OUTPUT_FLAG.matcher(previous).matches()) {
        targets.add(new Target(word, Kind.OUTPUT));
      } else if (output.lookingAt()) {
        targets.add(new Target(word.from(output.end()), Kind.OUTPUT));
      } else if (side.lookingAt()) {
        targets.add(new Target(word.from(side.end()), Kind.SIDE_OUTPUT));
      } else if (SIDE_FLAG.matcher(previous).matches() && !word.text().startsWith("-")) {
        targets.add(new Target(word, Kind.SIDE_OUTPUT));
      }
      previous = word.text();
    }
    invocation.written().forEach(word -> targets.add(new Target(word, Kind.OUTPUT)));
    ofHelper(invocation).forEach(targets::add);
    targets.removeIf(target -> isDevice(target.path.text()));
    return targets;
  }

  /** The outputs that the programs are run for, as they are spelled. */
  static List<String> outputsOf(List<Invocation> invocations) {
    return invocations.stream()
        .flatMap(invocation -> allOf(invocation).stream())
        .filter(target -> target.kind == Kind.OUTPUT)
        .map(target -> target.path.text())
        .toList();
  }

  static boolean isDevice(String path) {
    return DEVICE.matcher(path).matches();
  }

  private static Stream<Target> ofHelper(Invocation invocation) {
    List<ShellWord> operands = invocation.operands();
    int last = Math.max(0, operands.size() - 1);
    List<ShellWord> directory =
        Invocation.valuesOf("-t|--target-directory", invocation.arguments());
    Stream<Target> copy =
        directory.isEmpty()
            ? as(Kind.SIDE_OUTPUT, operands.stream().skip(Math.max(1, last)))
            : as(Kind.CHANGED, directory.stream());
    return switch (invocation.name().replaceFirst("-\\d+$", "")) {
      case "tee", "touch", "mkdir", "mkfifo" -> as(Kind.SIDE_OUTPUT, operands.stream());
      case "cp", "install", "ln", "rsync", "objcopy", "llvm-objcopy" -> copy;
      case "mv" -> Stream.concat(copy, as(Kind.CHANGED, operands.stream()));
      case "dd" -> as(Kind.SIDE_OUTPUT, Invocation.valuesOf("of", operands).stream());
      case "rm", "rmdir", "unlink", "chmod", "chown", "truncate" ->
          as(Kind.CHANGED, operands.stream());
      case "gzip", "gunzip", "xz", "unxz", "bzip2", "bunzip2" ->
          invocation.arguments().stream()
                  .anyMatch(word -> word.text().matches("-\\w*c\\w*|--stdout"))
              ? Stream.empty()
              : as(Kind.CHANGED, operands.stream());
      case "sed" ->
          invocation.arguments().stream().anyMatch(word -> word.text().matches("(?:-\\w*|--)i.*"))
              ? as(Kind.CHANGED, operands.stream().skip(1))
              : Stream.empty();
      default -> Stream.empty();
    };
  }

  private static Stream<Target> as(Kind kind, Stream<ShellWord> paths) {
    return paths.map(path -> new Target(path, kind));
  }
}
