package reduce.oracles.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import reduce.oracles.ByteText;
import reduce.oracles.host.Host;
import reduce.oracles.process.Child;
import reduce.oracles.process.Jvm;

/**
 * Verifies and assembles modules. Starting llvm-as costs as much as a call of the tool, so small
 * modules go to one long-lived {@link AssemblerServer} where the LLVM has a shared library.
 */
final class LlvmAssembler implements AutoCloseable {
  /** Above this, the start of llvm-as no longer counts, and it can run in parallel and be ended. */
  private static final int LARGEST_SERVED = 256 * 1024;

  /** Up to this, the server answers so soon that waiting for it beats starting llvm-as. */
  private static final int LARGEST_QUEUED = 32 * 1024;

  /** The library's writer cannot keep that order, and a verdict must not depend on who wrote. */
  private static final List<String> NO_USE_LIST_ORDER = List.of("--preserve-bc-uselistorder=false");

  /** A server is a process with all of LLVM in it, and keeps up with about so many reductions. */
  private static final int MOST_USERS = 8;

  private static final List<LlvmAssembler> OPEN = new ArrayList<>();

  private record Server(Child child, BufferedReader replies, Path directory) {}

  private final Llvm llvm;
  private final Host host;
  private final Lock turn = new ReentrantLock();
  private @Nullable Server server;
  private boolean ready;
  private int users;

  /** An assembler that a host's reductions share. Each closes it once. */
  static LlvmAssembler of(Llvm llvm, Host host) {
    synchronized (OPEN) {
      LlvmAssembler assembler =
          OPEN.stream()
              .filter(open -> open.llvm.equals(llvm) && open.host.runner().equals(host.runner()))
              .filter(open -> open.users < MOST_USERS)
              .findFirst()
              .orElseGet(() -> new LlvmAssembler(llvm, host));
      if (assembler.users++ == 0) {
        OPEN.add(assembler);
        // Until the server is ready, llvm-as stands in.
        assembler.server = assembler.startServer();
      }
      return assembler;
    }
  }

  private LlvmAssembler(Llvm llvm, Host host) {
    this.llvm = llvm;
    this.host = host;
  }

  /** Assembles as llvm-as does, but for the order of use lists. */
  Assembly assemble(String text) throws InterruptedException {
    Optional<Assembly> served = text.length() <= LARGEST_SERVED ? ask(text) : Optional.empty();
    return served.isPresent()
        ? served.get()
        : llvm.assemble(host.runner(), text, NO_USE_LIST_ORDER);
  }

  /** The server's answer; empty if there is no server that is at hand, or if the text aborts it. */
  Optional<Assembly> ask(String text) throws InterruptedException {
    if (text.length() <= LARGEST_QUEUED) {
      turn.lockInterruptibly();
    } else if (!turn.tryLock()) {
      return Optional.empty();
    }
    try {
      return host.pool().occupy(text, this::serve);
    } finally {
      turn.unlock();
    }
  }

  private synchronized Optional<Assembly> serve(String text) {
    if (server == null) {
      return Optional.empty();
    }
    try {
      while (!ready && server.replies().ready()) {
        ready = AssemblerServer.READY.equals(server.replies().readLine());
      }
      return ready ? Optional.of(exchange(server, text)) : Optional.empty();
    } catch (IOException aborted) {
      server.child().kill();
      server = ready ? startServer() : null;
      ready = false;
      return Optional.empty();
    }
  }

  private static Assembly exchange(Server server, String text) throws IOException {
    Path source = server.directory().resolve(AssemblerServer.TEXT);
    Path bitcode = server.directory().resolve(AssemblerServer.BITCODE);
    // Some file systems flush a file that is overwritten, which takes longer than all the rest.
    Files.deleteIfExists(source);
    Files.deleteIfExists(bitcode);
    Files.write(source, ByteText.of(text));
    server.child().input().write('\n');
    server.child().input().flush();
    StringBuilder complaints = new StringBuilder();
    for (String line = server.replies().readLine();
        line != null;
        line = server.replies().readLine()) {
      if (line.equals(AssemblerServer.DONE)) {
        return new Assembly(Optional.of(Files.readAllBytes(bitcode)), complaints.toString());
      }
      if (line.equals(AssemblerServer.FAILED)) {
        return new Assembly(Optional.empty(), complaints.toString());
      }
      complaints.append(line).append('\n');
    }
    throw new IOException("LLVM aborted: " + complaints);
  }

  private @Nullable Server startServer() {
    try {
      String library = llvm.library().orElse(null);
      if (library == null) {
        return null;
      }
      Path directory = host.scratch().newDirectory();
      Child child =
          Child.start(
              serverCommand(library, directory),
              Jvm.environment(host.environment()),
              Map.of(),
              directory);
      return new Server(
          child, new BufferedReader(new InputStreamReader(child.errors(), UTF_8)), directory);
    } catch (IOException e) {
      return null;
    }
  }

  private static List<String> serverCommand(String library, Path directory) {
    List<String> flags =
        List.of(
            "-Xint",
            "-Xmx64m",
            "-XX:+SuppressFatalErrorMessage",
            // With these, JNA neither runs ldconfig nor unpacks itself into the home directory.
            "-Djna.platform.library.path=",
            "-Djna.tmpdir=" + directory);
    return Jvm.command(flags, AssemblerServer.class, library);
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (--users > 0) {
        return;
      }
      OPEN.remove(this);
    }
    stopServer();
  }

  private synchronized void stopServer() {
    if (server != null) {
      server.child().kill();
      server = null;
    }
  }
}
