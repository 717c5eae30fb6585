package reduce.oracles.llvm;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;

/** Reads C++'s and Rust's mangled names with the first demangler that is installed. */
public record Demangler(Host host) {
  /** A mangled name, without the suffix that a pass gives a copy. */
  public static final Pattern MANGLED = Pattern.compile("(?<![\\w$])_[ZR][\\w$]{1,20000}+");

  /** C++ for OpenCL and SYCL put a method's address space here, and no demangler reads that. */
  private static final Pattern SPACE_OF_THIS =
      Pattern.compile(
          "(?<=^_Z{1,9}N)U(?:3AS\\d|9CLgeneric|8CLglobal|7CLlocal|9CLprivate|10CLconstant)");

  private static final Limits TIME_LIMIT = Limits.NONE.withTime(Duration.ofSeconds(5));

  /** What the names stand for, in one call. A name that cannot be read is left out. */
  public Map<String, String> demangle(List<String> names) throws InterruptedException {
    Optional<Path> program =
        names.isEmpty()
            ? Optional.empty()
            : Stream.of("llvm-cxxfilt", "c++filt")
                .flatMap(tool -> host.builds().of(tool).stream())
                .findFirst();
    Map<String, String> plain = new HashMap<>();
    if (program.isPresent()) {
      List<String> asked =
          names.stream().map(n -> SPACE_OF_THIS.matcher(n).replaceFirst("")).toList();
      List<String> words =
          Stream.concat(Stream.of(program.get().toString()), asked.stream()).toList();
      Run run = host.runner().run(Call.of(TestCase.of(words), TIME_LIMIT));
      List<String> lines = run.output().lines().toList();
      for (int i = 0; run.succeeded() && lines.size() == asked.size() && i < lines.size(); i++) {
        if (!lines.get(i).equals(asked.get(i))) {
          plain.put(names.get(i), lines.get(i));
        }
      }
    }
    return plain;
  }
}
