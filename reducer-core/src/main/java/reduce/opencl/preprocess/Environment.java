package reduce.opencl.preprocess;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.opencl.syntax.Dialect;

/** What a command gives the preprocessor: directories, headers, definitions and a version. */
public final class Environment {
  /** For a source that needs no other file and no definition. */
  public static final Environment NONE =
      new Environment(Path.of(""), List.of(), List.of(), "", 120, UTF_8, Dialect.OPENCL);

  private static final Pattern OPTION =
      Pattern.compile(
          "(-I|-isystem|-iquote|-include|--include|-D|-U|--?cl-std)=?(.*)", Pattern.DOTALL);
  private static final Pattern VERSION = Pattern.compile("(?i)cl(\\d)\\.(\\d)");

  private final Path home;
  private final List<Path> directories;
  private final List<Path> forced;
  private final String definitions;
  private final int version;
  private final Charset charset;
  private final Dialect dialect;

  private Environment(
      Path home,
      List<Path> directories,
      List<Path> forced,
      String definitions,
      int version,
      Charset charset,
      Dialect dialect) {
    this.dialect = dialect;
    this.charset = charset;
    this.home = home;
    this.directories = directories;
    this.forced = forced;
    this.definitions = definitions;
    this.version = version;
  }

  /** Reads a command, whose relative paths start in the working directory. */
  public static Environment of(
      Path source, Path workingDirectory, List<String> commandWords, Charset charset) {
    List<Path> directories = new ArrayList<>();
    List<String> forced = new ArrayList<>();
    StringBuilder definitions = new StringBuilder();
    int version = NONE.version;
    for (Iterator<String> words = commandWords.iterator(); words.hasNext(); ) {
      Matcher option = OPTION.matcher(words.next());
      if (!option.matches()) {
        continue;
      }
      String value = option.group(2).isEmpty() && words.hasNext() ? words.next() : option.group(2);
      switch (option.group(1)) {
        case "-D" -> definitions.append("#define ").append(definition(value)).append('\n');
        case "-U" -> definitions.append("#undef ").append(value).append('\n');
        case "-include", "--include" -> forced.add(value);
        case "-cl-std", "--cl-std" -> version = version(value);
        default -> directories.add(workingDirectory.resolve(value));
      }
    }
    List<Path> headers =
        forced.stream()
            .flatMap(name -> find(name, workingDirectory, directories).stream())
            .toList();
    Path home = workingDirectory.resolve(source).resolveSibling("");
    return new Environment(
        home, directories, headers, definitions.toString(), version, charset, Dialect.OPENCL);
  }

  /** The same for a source in another language. */
  public Environment in(Dialect other) {
    return new Environment(home, directories, forced, definitions, version, charset, other);
  }

  public Dialect dialect() {
    return dialect;
  }

  private static String definition(String value) {
    return value.contains("=") ? value.replaceFirst("=", " ") : value + " 1";
  }

  /** C++ for OpenCL 1.0 builds on OpenCL 2.0, and its later versions on 3.0. */
  private static int version(String standard) {
    Matcher version = VERSION.matcher(standard);
    if (version.matches()) {
      return Integer.parseInt(version.group(1) + version.group(2) + "0");
    }
    return standard.contains("2021") ? 300 : 200;
  }

  Path home() {
    return home;
  }

  /** The headers that the command includes before the source. */
  List<Path> forced() {
    return forced;
  }

  /** The macros that every compiler of the language defines, and the command's, as directives. */
  String definitions() {
    String predefined =
        switch (dialect) {
          case OPENCL ->
              """
              #define __OPENCL_VERSION__ %1$d
              #define __OPENCL_C_VERSION__ %1$d
              #define CL_VERSION_1_0 100
              #define CL_VERSION_1_1 110
              #define CL_VERSION_1_2 120
              #define CL_VERSION_2_0 200
              #define CL_VERSION_3_0 300
              """
                  .formatted(version);
          case C -> "#define __STDC_VERSION__ 201710L\n";
          case CPP, CUDA -> "#define __cplusplus 201703L\n";
          case HLSL, GLSL -> "";
        };
    return predefined + definitions;
  }

  /** A header's text, without a byte-order mark. */
  String read(Path header) throws IOException {
    return new String(Files.readAllBytes(header), charset)
        .replace(new String("\uFEFF".getBytes(UTF_8), charset), "");
  }

  /** A path as a source's text would spell it. */
  String spelling(Path header) {
    return new String(header.toString().getBytes(UTF_8), charset);
  }

  /** The text of a header that the source could include by a name, if it can be read. */
  public Optional<String> textOf(String header) {
    Optional<Path> file = find(header, home);
    try {
      return file.isPresent() ? Optional.of(read(file.get())) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** Whether the command has no header and no definition for the source. */
  public boolean addsNothing() {
    return forced.isEmpty() && definitions.isEmpty();
  }

  /** The file that a source in a directory means by a header's name. */
  public Optional<Path> find(String header, Path directory) {
    return find(header, directory, directories);
  }

  private static Optional<Path> find(String header, Path first, List<Path> others) {
    try {
      return Stream.concat(Stream.of(first), others.stream())
          .map(directory -> directory.resolve(header))
          .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
          .findFirst();
    } catch (InvalidPathException noSuchName) {
      return Optional.empty();
    }
  }
}
