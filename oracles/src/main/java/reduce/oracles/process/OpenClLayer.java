package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;

/** Passes on the events of {@code layer.c}, one at a time, on a thread of its own. */
public final class OpenClLayer implements AutoCloseable {
  /** One build or launch of a process. */
  public record CallId(long process, long number) {}

  /**
   * A device for which a program is built.
   *
   * @param siblings how many devices its platform has
   */
  public record Target(long handle, long siblings, String platform, String version, String name) {}

  /** A header of a compilation, or an input of a link, which has no name and no source. */
  public record Part(long program, String name, String source) {}

  /**
   * A build, a compilation or a link.
   *
   * @param source one byte in each char; empty for a link, a binary or IL
   */
  public record Build(
      String directory, String options, String source, List<Part> parts, List<Target> devices) {}

  /** What an argument is. The order is that of {@code objects.h}. */
  public enum Kind {
    UNKNOWN,
    VALUE,
    LOCAL,
    NULL_POINTER,
    BUFFER,
    IMAGE,
    SAMPLER,
    SVM
  }

  /**
   * An argument of a launch.
   *
   * @param value one byte in each char
   * @param memory the allocation that a buffer lies in; 0 for the program's own memory
   * @param start where in that the buffer lies
   */
  public record Given(Kind kind, String value, long size, long memory, long start) {}

  /**
   * A launch, with three of each size.
   *
   * @param local it has a 0 if the choice is the driver's
   * @param largestGroup how many work-items a group of this kernel may have
   */
  public record Enqueued(
      long program,
      long device,
      String kernel,
      List<Long> offset,
      List<Long> global,
      List<Long> local,
      long largestGroup,
      List<Given> arguments) {}

  /** What the layer does about a launch. The order is that of {@code message.h}. */
  public enum Answer {
    /** It reports no more launches of this kernel object. */
    IGNORE_KERNEL,
    SKIP,
    /** It reports the end. */
    WATCH,
    /** It reports the buffers' contents too. */
    READ
  }

  /** Hears what a program asks of OpenCL. The program waits for each method. */
  public interface Events {
    void builds(CallId id, Build build) throws IOException;

    Answer launches(CallId id, Enqueued launch);

    /** The bytes of all the buffers of a launch, just before the kernel runs. */
    void contents(CallId id, byte[] bytes);

    /** A build has made a program, or a launch is over. */
    void ends(CallId id, long program);

    /** The driver has answered a build or a launch with an error. */
    void refused(CallId id);

    /** A process exits with status 0. */
    void quits(long process);
  }

  private interface Field<T> {
    T from(DataInputStream in) throws IOException;
  }

  private static final String LAYERS = "OPENCL_LAYERS";

  private final ServerSocketChannel server;
  private final Map<String, String> variables;
  private final Events events;
  private final CompletableFuture<Void> done = new CompletableFuture<>();

  /** A process that is stopped in the middle of a message must not hold up the end. */
  private volatile @Nullable SocketChannel current;

  private OpenClLayer(ServerSocketChannel server, Map<String, String> variables, Events events) {
    this.server = server;
    this.variables = variables;
    this.events = events;
  }

  /**
   * Starts to listen.
   *
   * @param scratch an empty directory
   * @param environment the program's, whose own layers are kept
   */
  public static OpenClLayer open(Path scratch, Map<String, String> environment, Events events)
      throws IOException {
    Path socket = scratch.resolve("socket");
    Map<String, String> variables = new HashMap<>();
    // The first layer is next to the driver, and so sees what the others have made of each call.
    variables.put(LAYERS, Tracer.unpack("layer.so", scratch).toString());
    if (!environment.getOrDefault(LAYERS, "").isEmpty()) {
      variables.put(LAYERS, variables.get(LAYERS) + ":" + environment.get(LAYERS));
      variables.put("REDUCE_LAYERS", variables.get(LAYERS));
    }
    variables.put("REDUCE_LAYER_SOCKET", socket.toString());
    // From its second run on, a program would be made from a cached binary.
    variables.put("PYOPENCL_NO_CACHE", "1");
    OpenClLayer layer = new OpenClLayer(Tracer.listeningAt(socket), variables, events);
    new Thread(layer::listen, "OpenCL layer").start();
    return layer;
  }

  /** The variables that load the layer into a program. */
  public Map<String, String> variables() {
    return variables;
  }

  /** Closing the socket lets the program go on, whatever has gone wrong here. */
  private void listen() {
    try (server) {
      while (server.isOpen()) {
        serveOne();
      }
      done.complete(null);
    } catch (IOException | RuntimeException | Error e) {
      done.completeExceptionally(e);
    }
  }

  private void serveOne() throws IOException {
    try (SocketChannel channel = server.accept()) {
      current = channel;
      if (server.isOpen()) {
        reply(
            channel,
            answer(new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)))));
      }
    } catch (EOFException | ClosedChannelException gone) {
      // The process has died in the middle of a message, or the capture is over.
    }
  }

  private static void reply(SocketChannel channel, Answer answer) {
    try {
      channel.write(ByteBuffer.wrap(new byte[] {(byte) List.of(Answer.values()).indexOf(answer)}));
    } catch (IOException died) {
      // Another thread of the process has ended it, and nobody waits for the answer.
    }
  }

  private Answer answer(DataInputStream in) throws IOException {
    char event = (char) in.readLong();
    CallId id = new CallId(in.readLong(), in.readLong());
    switch (event) {
      case 'B' -> events.builds(id, build(in));
      case 'C' -> events.contents(id, bytes(in));
      case 'E' -> events.ends(id, in.readLong());
      case 'R' -> events.refused(id);
      case 'Q' -> events.quits(id.process());
      default -> {
        return events.launches(id, launch(in));
      }
    }
    return Answer.SKIP;
  }

  private static Build build(DataInputStream in) throws IOException {
    return new Build(
        text(in),
        text(in),
        ByteText.asText(bytes(in)),
        list(in, part -> new Part(in.readLong(), text(in), ByteText.asText(bytes(in)))),
        list(in, device -> new Target(in.readLong(), in.readLong(), text(in), text(in), text(in))));
  }

  private static Enqueued launch(DataInputStream in) throws IOException {
    return new Enqueued(
        in.readLong(),
        in.readLong(),
        text(in),
        sizes(in),
        sizes(in),
        sizes(in),
        in.readLong(),
        list(in, OpenClLayer::argument));
  }

  private static Given argument(DataInputStream in) throws IOException {
    Kind kind = Kind.values()[(int) in.readLong()];
    String value = ByteText.asText(bytes(in));
    if (kind != Kind.BUFFER) {
      return new Given(kind, value, in.readLong(), 0, 0);
    }
    long buffer = in.readLong();
    long size = in.readLong();
    long address = in.readLong();
    long parent = in.readLong();
    long offset = in.readLong();
    return address != 0
        ? new Given(kind, "", size, 0, address)
        : new Given(kind, "", size, parent != 0 ? parent : buffer, offset);
  }

  private static List<Long> sizes(DataInputStream in) throws IOException {
    return List.of(in.readLong(), in.readLong(), in.readLong());
  }

  private static <T> List<T> list(DataInputStream in, Field<T> field) throws IOException {
    List<T> all = new ArrayList<>();
    for (long left = in.readLong(); left > 0; left--) {
      all.add(field.from(in));
    }
    return all;
  }

  private static String text(DataInputStream in) throws IOException {
    return new String(bytes(in), UTF_8);
  }

  private static byte[] bytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[(int) in.readLong()];
    in.readFully(bytes);
    return bytes;
  }

  /** No event comes after this. */
  @Override
  public void close() throws IOException {
    server.close();
    SocketChannel last = current;
    if (last != null) {
      last.close();
    }
    try {
      done.join();
    } catch (CompletionException e) {
      throw new IOException("cannot record the program's OpenCL calls: " + e.getCause(), e);
    }
  }
}
