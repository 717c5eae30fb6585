package reduce.oracles.process;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.LoggerFactory;

/** Keeps a {@link ForkServer} for each tool and worker. They end with the scratch directory. */
final class ForkServers {
  private static final byte[] ELF = {0x7f, 'E', 'L', 'F'};
  private static final int SECONDS_TO_START = 5;
  private static final int MOST_IDLE = 8 + 4 * Runtime.getRuntime().availableProcessors();

  private final Scratch scratch;
  private final Map<Path, Boolean> servable = new ConcurrentHashMap<>();

  /** The latest to be used comes first. */
  private final Deque<ForkServer> idle = new ArrayDeque<>();

  ForkServers(Scratch scratch) {
    this.scratch = scratch;
  }

  /**
   * Whether a program is a binary of which no server has failed yet. A stage's own settings for the
   * loader may name files in the directory of its call, which a server does not have.
   */
  private boolean mayServe(ForkServer.Start start) {
    return !"off".equals(start.inherited().get("REDUCE_FORK_SERVER"))
        && start.program().isAbsolute()
        && start.settings().keySet().stream().noneMatch(name -> name.startsWith("LD_"))
        && servable.computeIfAbsent(start.program(), ForkServers::isServableBinary);
  }

  private static boolean isServableBinary(Path program) {
    try (InputStream file = Files.newInputStream(program)) {
      return Arrays.equals(file.readNBytes(ELF.length), ELF) && library().isPresent();
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static Optional<byte[]> library() throws IOException {
    try (InputStream built = ForkServer.class.getResourceAsStream(ForkServer.LIBRARY)) {
      return built == null ? Optional.empty() : Optional.of(built.readAllBytes());
    }
  }

  /** Whether a program may be served. If so, a server of it is ready or loading. */
  boolean prepare(ForkServer.Start start) throws IOException {
    if (mayServe(start)) {
      keep(take(start));
    }
    return mayServe(start);
  }

  /** A forked process; empty if the program has to be started in the ordinary way. */
  Optional<Child> fork(ForkServer.Start start, List<String> words, Path directory)
      throws IOException, InterruptedException {
    if (!mayServe(start)) {
      return Optional.empty();
    }
    ForkServer server = take(start);
    try {
      if (server.isReady().get(SECONDS_TO_START, TimeUnit.SECONDS)) {
        return Optional.of(new Child(server.fork(words, directory, this::keep), directory));
      }
    } catch (IOException | ExecutionException | TimeoutException e) {
      LoggerFactory.getLogger(ForkServers.class).debug("no fork server for {}", words.get(0), e);
    } catch (InterruptedException e) {
      keep(server);
      throw e;
    }
    server.end();
    giveUpOn(start);
    return Optional.empty();
  }

  void giveUpOn(ForkServer.Start start) {
    servable.put(start.program(), false);
  }

  private ForkServer take(ForkServer.Start start) throws IOException {
    synchronized (idle) {
      for (ForkServer server : idle) {
        if (server.start.equals(start)) {
          idle.remove(server);
          return server;
        }
      }
    }
    return ForkServer.launch(start, library().orElseThrow(), scratch.newDirectory());
  }

  private void keep(ForkServer server) {
    synchronized (idle) {
      idle.addFirst(server);
      if (idle.size() > MOST_IDLE) {
        idle.removeLast().end();
      }
    }
  }
}
