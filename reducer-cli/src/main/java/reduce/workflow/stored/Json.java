package reduce.workflow.stored;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import reduce.oracles.UserError;

/** Records as JSON. A stored one has a {@code version}, and every field but {@link Added} ones. */
public final class Json {
  /** Marks a field that older files of the same version lack. They get it empty. */
  @Retention(RetentionPolicy.RUNTIME)
  @JacksonAnnotationsInside
  @JsonSetter(nulls = Nulls.AS_EMPTY)
  public @interface Added {}

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
          .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                          .withArrayEmptySeparator(""))
                  .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE))
          .build();

  /** Jackson leaves these raw, and the terminal's spelling of them would not be JSON. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\x7f-\\x9f\\p{Cs}\\x{FFFE}\\x{FFFF}]");

  private Json() {}

  /** Learns a type's layout, which takes long enough to be worth doing while tools run. */
  public static void prepare(Class<?> type) {
    MAPPER.writerFor(type);
  }

  /** The text for a record, or for a map or list of them. */
  public static String of(Object value) {
    try {
      String text = MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
      return UNPRINTABLE
          .matcher(text)
          .replaceAll(found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String of(Record value, String field, String text) {
    return of(MAPPER.<ObjectNode>valueToTree(value).put(field, text));
  }

  /** Converts what an earlier release wrote, in place. */
  @FunctionalInterface
  public interface Migration {
    void upgrade(JsonNode stored) throws IOException;
  }

  /** Whether a later release wrote a file. One that is missing or damaged may be written anew. */
  public static boolean isNewer(Path file, int version) throws IOException {
    try {
      return Files.isRegularFile(file)
          && MAPPER.readTree(Files.readAllBytes(file)).path("version").asDouble() > version;
    } catch (JacksonException | CharConversionException damaged) {
      return false;
    }
  }

  /** Reads a file, and refuses one that is damaged or of another version. */
  public static <T> T read(Path file, Class<T> type, int version, Migration migration)
      throws IOException {
    try {
      JsonNode tree = MAPPER.readTree(Files.readAllBytes(file));
      int found = tree.path("version").asInt();
      if (found == 0) {
        throw UserError.badInput(file + " is damaged: it has no version");
      } else if (found != version) {
        throw UserError.badInput(
            file + " is of version " + found + ", and this reduce reads version " + version);
      }
      migration.upgrade(tree);
      return MAPPER.treeToValue(tree, type);
    } catch (JacksonException e) {
      String cause =
          e.getCause() instanceof IllegalArgumentException wrong
              ? wrong.getMessage()
              : e.getOriginalMessage();
      throw UserError.badInput(file + " is damaged: " + cause);
    } catch (CharConversionException | ClassCastException | UnsupportedOperationException e) {
      throw UserError.badInput(file + " is damaged: " + e.getMessage());
    }
  }
}
