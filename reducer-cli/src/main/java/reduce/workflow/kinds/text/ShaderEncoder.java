package reduce.workflow.kinds.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.Encoder;

/** A compiler need not accept a shader that has lost its version, entry point or group size. */
public final class ShaderEncoder {
  private static final List<Pattern> MARKS =
      Stream.of(
              "#[ \\t]*version[ \\t]+\\d",
              "\\bmain\\s*\\(",
              "\\[\\s*numthreads\\s*\\((?:\\s*+[^],)\\s][^],]*+,){2}\\s*+[^]),][^]]*+]\\s*[\\[\\w]",
              "\\[\\s*shader\\s*\\(")
          .map(mark -> Pattern.compile("(?m)^(?:(?!//).)*?" + mark))
          .toList();

  private ShaderEncoder() {}

  /** Rejects a candidate that lacks one of those that the original has. */
  public static Encoder keepingMarksOf(String original) {
    List<Pattern> marks = MARKS.stream().filter(mark -> mark.matcher(original).find()).toList();
    return text -> {
      if (!text.isEmpty() && !marks.stream().allMatch(mark -> mark.matcher(text).find())) {
        throw new Encoder.Malformed("the shader has lost its version or its entry point");
      }
      return Encoder.PLAIN.encode(text);
    };
  }
}
