package reduce.oracles.process;

import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reduce.shell.Stage;

/** Where a stage's three streams lead, after its pipes and redirections. */
final class Streams implements AutoCloseable {
  private final OutputCapture printed = new OutputCapture();
  private final OutputCapture complaints = new OutputCapture();
  private final List<Closeable> files = new ArrayList<>();
  private final Path directory;

  Streams(Path directory) {
    this.directory = directory;
  }

  /** Connects a child. A pipe is a file, so that each stage ends with a status of its own. */
  void connect(Child child, Stage stage, @Nullable String pipeIn, String pipeOut)
      throws IOException {
    String source = stage.redirected("<").orElse(pipeIn);
    OutputStream out = stage.piped() ? write(pipeOut) : printed;
    OutputStream err = complaints;
    for (Stage.Redirection redirection : stage.redirections()) {
      switch (redirection.operator()) {
        case ">" -> out = write(redirection.target());
        case "2>" -> err = alsoTo(write(redirection.target()));
        case "2>&" -> err = out == printed ? complaints : alsoTo(out);
        default -> {}
      }
    }
    child.connect(source == null ? null : read(source), out, err);
  }

  /** Standard output, unless it went elsewhere, and then standard error, wherever it went. */
  String text() {
    return printed.text() + complaints.text();
  }

  private InputStream read(String path) throws IOException {
    InputStream file = Files.newInputStream(directory.resolve(path));
    files.add(file);
    return file;
  }

  private OutputStream write(String path) throws IOException {
    if (path.equals("/dev/stdout") || path.equals("/dev/stderr")) {
      return printed;
    }
    OutputStream file = Files.newOutputStream(directory.resolve(path));
    files.add(file);
    return file;
  }

  private OutputStream alsoTo(OutputStream other) {
    return new FilterOutputStream(other) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        complaints.write(bytes, offset, length);
        other.write(bytes, offset, length);
      }
    };
  }

  @Override
  public void close() throws IOException {
    for (Closeable file : files) {
      file.close();
    }
  }
}
