package reduce.oracles.failure;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.spi.Complaint;

/** The errors of glslang and spirv-cross that are their own fault, and not the input's. */
final class ShaderToolErrors implements BuiltInRecogniser {
  /** spirv-cross throws its refusals too, so only these of its exceptions count. */
  private static final Pattern INTERNAL =
      Pattern.compile(
          "^INTERNAL ERROR: (.*)|^(?:SPIRV-Cross threw an exception|There was a compiler error): "
              + "(nullptr|Bad cast|Overwriting a variant.*|Shouldn't reach.*|.*SPIRV-Cross bug.*"
              + "|(?:vector|basic_string|_Map_base|unordered_map|map|std)::.*)$");

  @Override
  public Optional<Finding> find(String output) {
    return Stream.of("INTERNAL ERROR", "threw an exception", "a compiler error")
        .flatMap(words -> Output.first(words, INTERNAL, output, ShaderToolErrors::finding).stream())
        .findFirst();
  }

  private static Finding finding(Output.Line line, MatchResult match) {
    String words = requireNonNullElse(match.group(1), match.group(2));
    return line.says(new Complaint(FailureKinds.INTERNAL_ERROR, Masks.mask(words)), words);
  }
}
