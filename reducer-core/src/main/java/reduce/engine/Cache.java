package reduce.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The verdicts of one oracle, by the digest of the candidate. Workers share it. */
public interface Cache {
  /** The verdict on a candidate, if it has been judged. */
  Optional<Verdict> recall(String digest);

  /** Stores a verdict as soon as the oracle gives it. */
  void remember(String digest, Verdict verdict);

  /** An empty cache that lives in memory. */
  static Cache inMemory() {
    Map<String, Verdict> verdicts = new ConcurrentHashMap<>();
    return new Cache() {
      @Override
      public Optional<Verdict> recall(String digest) {
        return Optional.ofNullable(verdicts.get(digest));
      }

      @Override
      public void remember(String digest, Verdict verdict) {
        verdicts.put(digest, verdict);
      }
    };
  }

  /** The key of a text: its SHA-256, in hexadecimal. */
  static String digest(String text) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java runtime has SHA-256", e);
    }
  }
}
