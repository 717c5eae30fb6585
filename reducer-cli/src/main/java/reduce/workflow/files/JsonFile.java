package reduce.workflow.files;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import reduce.oracles.Refusal;

/** Reads a record that was stored as JSON with a {@code version}. */
public final class JsonFile {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .build();

  private JsonFile() {}

  /** Reads a file, and refuses one that is damaged or of another version. */
  public static <T> T read(Path file, Class<T> type, int version) throws IOException {
    try {
      JsonNode tree = MAPPER.readTree(Files.readAllBytes(file));
      int found = tree.path("version").asInt();
      if (found != version) {
        throw Refusal.badInput(
            file + " is of version " + found + ", and this reduce reads version " + version);
      }
      return MAPPER.treeToValue(tree, type);
    } catch (JacksonException e) {
      throw Refusal.badInput(file + " is damaged: " + e.getOriginalMessage());
    }
  }
}
