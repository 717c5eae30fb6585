package reduce.oracles.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import reduce.oracles.llvm.Bitcode;
import reduce.oracles.spi.Sample;

/** Tells the kind of an input by its content, and by its name where the content leaves doubt. */
public final class Formats {
  private static final Pattern IR =
      Pattern.compile(
          "^(?:target (?:triple|datalayout) =|source_filename =|; ModuleID|\\s*(?:define|declare) .*@|[@!%]\\S+ = (?!Op))",
          Pattern.MULTILINE);
  private static final Pattern OPENCL =
      Pattern.compile(
          "\\b(?:(?:__)?kernel\\s+(?:void|__attribute__)|__global\\b|get_global_id\\s*\\()");
  private static final int LOOKED_AT = 1 << 20;

  private Formats() {}

  /** The kind of a file. */
  public static Sample.Format of(byte[] content, String name) {
    if (Bitcode.is(content)) {
      return Sample.Format.BITCODE;
    }
    if (name.endsWith(".cl") || name.endsWith(".clcpp")) {
      return Sample.Format.OPENCL_C;
    }
    String start = new String(content, 0, Math.min(content.length, LOOKED_AT), UTF_8);
    if (name.endsWith(".ll") || IR.matcher(start).find()) {
      return Sample.Format.IR_TEXT;
    }
    return OPENCL.matcher(start).find() ? Sample.Format.OPENCL_C : Sample.Format.OTHER_TEXT;
  }
}
