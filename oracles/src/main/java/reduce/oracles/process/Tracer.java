package reduce.oracles.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import reduce.oracles.UserError;

/** Runs a program with the user's own streams under {@code tracer.c}, and passes on its events. */
public final class Tracer {
  private static final long SECONDS_TO_STOP = 15;

  /**
   * Hears what the program's processes do. A call is known by its process id, and lasts until that
   * process exits. What its children do counts as its own.
   */
  public interface Events {
    /**
     * Whether a process that is about to run a program starts a call.
     *
     * @param within the call that it has been a part of; or 0
     */
    boolean executes(int process, int within, String program) throws IOException;

    /** Whether a file that a process is about to open is a pipe, whose bytes then come as input. */
    boolean reads(int call, int process, String file) throws IOException;

    void writes(int call, String file);

    void input(int call, int process, byte[] bytes) throws IOException;

    void output(int call, int process, byte[] bytes) throws IOException;

    /** The call's parent has not heard of this yet. */
    void exits(int call, int status) throws IOException;

    /** Whether a call is still running. */
    boolean isBusy();
  }

  private final SocketChannel channel;
  private final DataInputStream stream;
  private final Events events;
  private OptionalInt status = OptionalInt.empty();

  private Tracer(SocketChannel channel, Events events) {
    this.channel = channel;
    this.stream = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
    this.events = events;
  }

  /**
   * Runs a program to its end, and gives its exit status.
   *
   * @param scratch an empty directory
   * @throws UserError if processes cannot be traced here
   */
  public static int run(
      List<String> words,
      Path directory,
      Map<String, String> environment,
      Path scratch,
      Events events)
      throws IOException, InterruptedException {
    Path socket = scratch.resolve("socket");
    List<String> all =
        new ArrayList<>(List.of(unpack("tracer", scratch).toString(), socket.toString()));
    all.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(all).directory(directory.toFile()).inheritIO();
    setVariables(builder.environment(), environment);
    try (ServerSocketChannel server = listeningAt(socket)) {
      Process tracer = builder.start();
      var unused = tracer.onExit().thenRun(() -> close(server));
      try (SocketChannel channel = server.accept()) {
        return new Tracer(channel, events).listen();
      } catch (ClosedByInterruptException e) {
        Thread.interrupted();
        tracer.toHandle().destroy();
        tracer.waitFor(SECONDS_TO_STOP, TimeUnit.SECONDS);
        throw new InterruptedException();
      } catch (EOFException | ClosedChannelException e) {
        throw UserError.badInput("the tracer was ended before " + words.get(0) + " was done");
      } finally {
        tracer.toHandle().destroy();
      }
    }
  }

  static Path unpack(String name, Path scratch) throws IOException {
    try (InputStream built = Tracer.class.getResourceAsStream(name)) {
      if (built == null) {
        throw UserError.missingTool(
            "this reduce was built without a C compiler, so it cannot capture; install gcc and build it again");
      }
      Child.writeProgram(scratch.resolve(name), built.readAllBytes());
      return scratch.resolve(name);
    }
  }

  /** A variable that is left alone keeps bytes that Java cannot decode. */
  private static void setVariables(Map<String, String> inherited, Map<String, String> wanted) {
    inherited.keySet().removeIf(name -> !wanted.containsKey(name));
    wanted.forEach(
        (name, value) -> {
          if (!value.equals(inherited.get(name))) {
            inherited.put(name, value);
          }
        });
    // LeakSanitizer uses ptrace itself, and would make each sanitised program fail as it exits.
    inherited.merge("LSAN_OPTIONS", "detect_leaks=0", (own, ours) -> own + ":" + ours);
  }

  static ServerSocketChannel listeningAt(Path socket) throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      return server.bind(UnixDomainSocketAddress.of(socket));
    } catch (IOException e) {
      server.close();
      throw UserError.badInput(
          "cannot make the socket %s: %s; set TMPDIR to a directory with a short path"
              .formatted(socket, e.getMessage()));
    }
  }

  private static void close(ServerSocketChannel server) {
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int listen() throws IOException {
    while (status.isEmpty() || events.isBusy()) {
      int event = stream.readInt();
      int call = stream.readInt();
      int number = stream.readInt();
      byte[] bytes = stream.readNBytes(stream.readInt());
      switch (event) {
        case 'E' -> answer(events.executes(number, call, text(bytes)));
        case 'R' -> answer(events.reads(call, number, text(bytes)));
        case 'W' -> events.writes(call, text(bytes));
        case 'I' -> {
          events.input(call, number, bytes);
          answer(true);
        }
        case 'O' -> {
          events.output(call, number, bytes);
          answer(true);
        }
        case 'X' -> {
          events.exits(call, number);
          answer(true);
        }
        case 'D' -> status = OptionalInt.of(number);
        default ->
            throw UserError.badInput(
                "cannot run the program under ptrace, which a debugger or a sandbox may prevent: "
                    + text(bytes));
      }
    }
    return status.getAsInt();
  }

  private void answer(boolean yes) throws IOException {
    channel.write(ByteBuffer.wrap(new byte[] {(byte) (yes ? 1 : 0)}));
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }
}
