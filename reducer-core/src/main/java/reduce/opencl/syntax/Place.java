package reduce.opencl.syntax;

import org.jspecify.annotations.Nullable;

/**
 * Where a token stands in a file. One that comes out of a macro stands where the outermost macro is
 * used.
 *
 * @param file empty for the text that was parsed
 * @param offset tells the tokens of a file apart
 * @param macro the innermost macro that it comes out of, or null
 */
public record Place(String file, int line, int offset, @Nullable Body macro) {
  /** In the place of a file, for what the command or the compiler defines. */
  public static final String COMMAND = "<command line>";

  /** A macro, and the place of a token in its definition. */
  public record Body(String name, Place place) {}

  static Place start(String file, int line) {
    return new Place(file, line, 0, null);
  }

  Place further(int lines, int characters) {
    return new Place(file, line + lines, offset + characters, null);
  }

  /** The place of a token of a macro's definition, when that macro is used here. */
  public Place expanding(String name, @Nullable Place inDefinition) {
    return inDefinition == null || inDefinition.file().equals(COMMAND)
        ? this
        : new Place(file, line, offset, new Body(name, inDefinition));
  }
}
