package reduce.workflow.origin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import reduce.oracles.ByteText;
import reduce.oracles.llvm.Demangler;
import reduce.origin.OriginTrace;
import reduce.origin.SourceLocation;
import reduce.workflow.kinds.LoadedInput;
import reduce.workflow.kinds.Origin;
import reduce.workflow.kinds.TestSetup;

/**
 * Puts trails in the user's terms: names as the source spells them, and the user's own files.
 *
 * @param given what the user gave
 * @param isCompiled whether the trails lead into a module that was compiled from that
 */
public record OriginFormatter(TestSetup given, LoadedInput loaded, boolean isCompiled) {
  /** Of a longer chain of inlined calls, the middle is left out. */
  private static final int MOST_STEPS = 5;

  /** From version 21, clang puts a kernel's code in a function with this before its name. */
  private static final String KERNEL_BODY = "__clang_ocl_kern_imp_";

  private UserFiles files() {
    return new UserFiles(given);
  }

  /** One origin for each trail that reads differently. It runs the demangler once at most. */
  public List<Origin> of(List<OriginTrace> trails) throws InterruptedException {
    List<String> mangled =
        trails.stream()
            .flatMap(
                t ->
                    Stream.concat(
                        t.spots().stream().map(SourceLocation::name), Stream.of(t.code())))
            .flatMap(name -> Demangler.MANGLED.matcher(name).results().map(MatchResult::group))
            .distinct()
            .toList();
    Map<String, String> plain = new Demangler(given.host()).demangle(mangled);
    return trails.stream().map(trail -> origin(trail, plain)).distinct().toList();
  }

  private Origin origin(OriginTrace trail, Map<String, String> plain) {
    List<String> steps = new ArrayList<>();
    for (SourceLocation spot : trail.spots()) {
      steps.add(printable(step(spot, readable(spot.name(), plain))));
    }
    if (steps.size() > MOST_STEPS) {
      List<String> middle = steps.subList(2, steps.size() - (MOST_STEPS - 3));
      String gap = "through " + middle.size() + " more calls";
      middle.clear();
      middle.add(gap);
    }
    return new Origin(steps, printable(readable(trail.code(), plain)));
  }

  private String step(SourceLocation spot, String name) {
    String what =
        switch (spot.role()) {
          case FUNCTION -> name;
          case VARIABLE -> name.isEmpty() ? "" : "variable " + name;
          case TYPE -> name.isEmpty() ? "" : "type " + name;
          case METADATA -> "metadata " + name;
          case DEBUG_INFO -> name.isEmpty() ? "debug info" : "debug info of " + name;
          case CALLER -> name.isEmpty() ? "inlined" : "inlined in " + name;
          case MACRO -> "from macro " + name;
          case HEAD -> "defined";
        };
    if (isCompiled && spot.isInInput()) {
      // The user never sees that module, so its lines say nothing.
      return (what + " in the code compiled from " + files().input()).strip();
    }
    return (what.isEmpty() ? "" : what + " at ") + place(spot);
  }

  private String place(SourceLocation spot) {
    if (spot.isInInput()) {
      return given.input().isBinary()
          ? loaded.placeInBinary(spot.line(), files().input())
          : files().line(spot.line());
    }
    String file = ByteText.readable(spot.file());
    // A module's debug info names the files of the machine that compiled it.
    return given.input().kind().binaryForm().isPresent()
        ? file.replaceAll("(?<=^|/)\\./", "") + ":" + spot.line()
        : files().line(file, spot.line());
  }

  private static String readable(String name, Map<String, String> plain) {
    return ShortNames.clipped(
        Demangler.MANGLED
            .matcher(ByteText.readable(name).replace(KERNEL_BODY, ""))
            .replaceAll(
                match -> {
                  String full = plain.get(match.group());
                  return Matcher.quoteReplacement(
                      full == null ? match.group() : ShortNames.of(full));
                }));
  }

  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
