package reduce.workflow.stored;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import reduce.engine.Cache;
import reduce.engine.Verdict;
import reduce.oracles.judge.Measurements;
import reduce.workflow.request.VerdictScope;
import reduce.workflow.stored.migration.JournalMigration;

/**
 * What one reduction has learnt, on disk, so that a later run can replay it at no call of the tool.
 *
 * <p>The first line has the format's version and the reduction's identity. Each later line is a key
 * and a value, written in one piece as soon as it is known. An open journal is locked.
 */
public final class Journal implements AutoCloseable {
  private static final String FORMAT = "reduce-journal 1 ";
  private static final int SCOPE_LENGTH = 16;

  /** A process loses its lock when it closes any handle of the file, so it never opens two. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final RandomAccessFile file;
  private final Map<String, String> entries = new ConcurrentHashMap<>();
  private final Set<String> opened = ConcurrentHashMap.newKeySet();
  private String header = "";
  private boolean isForeign;

  private Journal(Path path, RandomAccessFile file) {
    this.path = path;
    this.file = file;
  }

  /** Opens or creates a journal; empty if another run has it open. */
  public static Optional<Journal> lock(Path file) throws IOException {
    Path path =
        requireNonNull(file.toAbsolutePath().getParent()).toRealPath().resolve(file.getFileName());
    if (!OPEN.add(path)) {
      return Optional.empty();
    }
    Journal journal = null;
    boolean locked = false;
    try {
      journal = new Journal(path, new RandomAccessFile(path.toFile(), "rw"));
      if (journal.file.getChannel().tryLock() != null) {
        journal.load();
        locked = true;
      }
      return locked ? Optional.of(journal) : Optional.empty();
    } finally {
      if (journal == null) {
        OPEN.remove(path);
      } else if (!locked) {
        journal.close();
      }
    }
  }

  /** Reads the whole lines, and cuts off one that a crash or a full disk left unfinished. */
  private void load() throws IOException {
    byte[] bytes = new byte[Math.toIntExact(file.length())];
    file.readFully(bytes);
    String text = new String(bytes, ISO_8859_1);
    if (!text.startsWith(FORMAT) && !FORMAT.startsWith(text)) {
      isForeign = true;
      return;
    }
    int whole = text.lastIndexOf('\n') + 1;
    if (whole < bytes.length) {
      file.setLength(whole);
    }
    List<String> lines = text.substring(0, whole).lines().toList();
    header = lines.isEmpty() ? "" : lines.get(0);
    lines.stream()
        .skip(1)
        .map(line -> line.split(" ", 2))
        .filter(entry -> entry.length == 2)
        .forEach(entry -> entries.put(entry[0], entry[1]));
  }

  /** Whether the file is of another version, or no journal at all. It is then left as it is. */
  boolean isForeign() {
    return isForeign;
  }

  public boolean isBlank() {
    return header.isEmpty() && !isForeign;
  }

  /** Whether the journal is of this version of the format, and of this reduction. */
  public boolean belongsTo(String identity) {
    return header.equals(FORMAT + identity);
  }

  /** Makes a blank journal this reduction's. */
  public void claim(String identity) {
    header = FORMAT + identity;
    append(header);
  }

  /** The measurements of one step of the chain, whose names end in its key. */
  public Measurements measurements(String key) {
    return new Measurements() {
      @Override
      public Optional<Double> get(String name) {
        return Optional.ofNullable(entries.get(name + key))
            .filter(value -> value.matches("\\d+\\.\\d+(E-?\\d+)?"))
            .map(Double::valueOf);
      }

      @Override
      public void put(String name, double value) {
        Journal.this.put(name + key, Double.toString(value));
      }
    };
  }

  public void noteWritten(byte[] result) {
    put(keyOf(result), "written");
  }

  public boolean hasWritten(byte[] result) {
    return entries.containsKey(keyOf(result));
  }

  /** A checksum tells an edit, at a fraction of a digest's cost on a large module. */
  private static String keyOf(byte[] result) {
    CRC32 checksum = new CRC32();
    checksum.update(result);
    return "result/" + result.length + "/" + Long.toHexString(checksum.getValue());
  }

  /** Opens the verdicts of one scope, with any that an earlier release stored for it. */
  public Cache verdicts(VerdictScope scope) {
    String key = scope.keyWith(scope.signature());
    if (opened.add(key)) {
      JournalMigration.formerScopes(scope).forEach(old -> takeOver(prefixOf(old), prefixOf(key)));
    }
    return verdicts(key);
  }

  Cache verdicts(String scope) {
    String prefix = prefixOf(scope);
    return new Cache() {
      @Override
      public Optional<Verdict> recall(String digest) {
        return Optional.ofNullable(entries.get(prefix + digest)).flatMap(JournalFormat::read);
      }

      @Override
      public void remember(String digest, Verdict verdict) {
        put(prefix + digest, JournalFormat.write(verdict));
      }
    };
  }

  private void takeOver(String former, String prefix) {
    for (String key : entries.keySet().stream().filter(key -> key.startsWith(former)).toList()) {
      entries.putIfAbsent(prefix + key.substring(former.length()), entries.get(key));
    }
  }

  private static String prefixOf(String scope) {
    return Cache.digest(scope).substring(0, SCOPE_LENGTH) + "/";
  }

  private void put(String key, String value) {
    if (!value.equals(entries.get(key))) {
      append(key + " " + value);
      entries.put(key, value);
    }
  }

  private synchronized void append(String line) {
    try {
      file.write((line + "\n").getBytes(ISO_8859_1));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write " + path, e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      file.close();
    } finally {
      OPEN.remove(path);
    }
  }
}
