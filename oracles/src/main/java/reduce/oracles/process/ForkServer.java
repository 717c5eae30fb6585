package reduce.oracles.process;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A tool that {@code fork-server.c} has stopped before main, and forks for one call at a time. */
final class ForkServer {
  static final String LIBRARY = "fork-server.so";

  private static final int READY = 0x666f726b;

  /** The encoding in which Java passes arguments to a process. */
  private static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

  /** All that a tool can have seen before main, and so all that its calls must have in common. */
  record Start(Path program, Map<String, String> inherited, Map<String, String> settings) {}

  final Start start;
  private final Child server;
  private final DataInputStream replies;
  private final CompletableFuture<Boolean> isReady;

  private ForkServer(Start start, Child server) {
    this.start = start;
    this.server = server;
    this.replies = new DataInputStream(new BufferedInputStream(server.output()));
    this.isReady = CompletableFuture.supplyAsync(this::saysReady, Child.PUMPS);
  }

  /** Starts a server in an empty scratch directory, and does not wait for it. */
  static ForkServer launch(Start start, byte[] library, Path directory) throws IOException {
    Files.write(directory.resolve(LIBRARY), library);
    Map<String, String> environment =
        Child.environmentIn(directory, start.inherited(), start.settings());
    // A relative path, since the loader cannot take one with a space or a colon.
    environment.merge("LD_PRELOAD", "./" + LIBRARY, (users, ours) -> users + ":" + ours);
    environment.put("LD_BIND_NOW", "1");
    environment.put("REDUCE_FORKED_TOOL", start.program().toString());
    // A program that ignores the library runs with this argument.
    List<String> words = List.of(start.program().toString(), "--version");
    return new ForkServer(start, Child.start(words, environment, Map.of(), directory));
  }

  private boolean saysReady() {
    try {
      return replies.readInt() == READY;
    } catch (IOException refused) {
      return false;
    }
  }

  /** Completes when it is known whether the tool can be served. */
  CompletableFuture<Boolean> isReady() {
    return isReady;
  }

  /**
   * Forks the tool for one call.
   *
   * @param whenDone gets this server back when the call has ended
   */
  Process fork(List<String> words, Path directory, Consumer<ForkServer> whenDone)
      throws IOException {
    int id = replies.readInt();
    // If the waiting process was killed, its id may be a stranger's by now.
    ProcessHandle handle =
        ProcessHandle.of(id)
            .filter(server::isParentOf)
            .orElseThrow(() -> new IOException("it has ended"));
    String descriptors = "/proc/" + id + "/fd/";
    OutputStream input = new FileOutputStream(descriptors + replies.readInt());
    InputStream output = new FileInputStream(descriptors + replies.readInt());
    InputStream errors = new FileInputStream(descriptors + replies.readInt());
    try (OutputStream request = new FileOutputStream(descriptors + replies.readInt())) {
      request.write(request(words, directory));
    }
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(() -> awaitStatus(handle, whenDone), Child.PUMPS);
    return new ForkedProcess(handle, input, output, errors, status);
  }

  private int awaitStatus(ProcessHandle call, Consumer<ForkServer> whenDone) {
    try {
      int status = replies.readInt();
      whenDone.accept(this);
      return status;
    } catch (IOException serverEnded) {
      Child.killTree(call);
      return ForkedProcess.LOST;
    }
  }

  private byte[] request(List<String> words, Path directory) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Consumer<String> put = string -> text.writeBytes((string + '\0').getBytes(NATIVE));
    put.accept(Marks.of(directory));
    put.accept(directory.toString());
    words.forEach(put);
    Child.environmentIn(directory, start.inherited(), start.settings())
        .forEach((name, value) -> put.accept(name + "=" + value));
    return ByteBuffer.allocate(2 * Integer.BYTES + text.size())
        .putInt(words.size())
        .putInt(text.size())
        .put(text.toByteArray())
        .array();
  }

  void end() {
    server.close();
  }
}
