// Preloaded into a tool, this stops it just before main, and forks it for each call that
// ForkServer.java asks for. That saves the loading of its libraries and their constructors.
//
// One call runs at a time. Its process is forked ahead, with a pipe for each of its three streams
// and one for its request. The server prints its id and the descriptors of the pipes' other ends,
// which Java opens through /proc. The call reads its request, and runs main. The server prints its
// exit status, and forks the next.
//
// A call can be killed at any moment. It reads and writes only its own pipes, so it leaves nothing
// half done for the next.
//
// Nothing here uses malloc, so the tool finds its heap as it would after a real start.

#include <dlfcn.h>
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { STREAMS = 3, REQUEST = STREAMS, PIPES, READY = 0x666f726b, SIGNALLED = 128 };

// The ends of a call's pipes. Those of a stream are at the index of its descriptor.
struct pipes {
  int own[PIPES];
  int other[PIPES];
};

typedef int main_function(int, char **, char **);
typedef int start_function(main_function *, int, char **, void *, void *, void *, void *);

static main_function *tool_main;
static int argument_count;
static char **arguments;

static void put_number(uint32_t number) {
  number = htobe32(number);
  if (write(STDOUT_FILENO, &number, sizeof number) != sizeof number) {
    _exit(EXIT_FAILURE);
  }
}

// A call that cannot be set up must not pass for a failure of the tool, so it ends the server.
static void require(bool holds, pid_t server) {
  if (!holds) {
    if (getppid() == server) {
      kill(server, SIGKILL);
    }
    _exit(EXIT_FAILURE);
  }
}

static bool open_pipes(struct pipes *pipes) {
  for (int index = 0; index < PIPES; index++) {
    int ends[2];
    if (pipe(ends) != 0) {
      return false;
    }
    bool is_written = index == STDOUT_FILENO || index == STDERR_FILENO;
    pipes->own[index] = ends[is_written];
    pipes->other[index] = ends[!is_written];
  }
  return true;
}

static void close_pipes(const struct pipes *pipes) {
  for (int index = 0; index < PIPES; index++) {
    close(pipes->own[index]);
    close(pipes->other[index]);
  }
}

// Java never writes to the server's input, so an event there means that Java has gone.
static bool get_bytes(int source, void *bytes, size_t length) {
  struct pollfd awaited[] = {{source, POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
  for (size_t done = 0; done < length;) {
    bool has_more = TEMP_FAILURE_RETRY(poll(awaited, 2, -1)) > 0 && !awaited[1].revents;
    ssize_t more = has_more ? read(source, (char *)bytes + done, length - done) : 0;
    if (more <= 0) {
      return false;
    }
    done += more;
  }
  return true;
}

// A request is two numbers, the count of arguments and the length of its text. The text is
// strings: the mark, the working directory, the arguments and the environment.
static char **get_request(int source, pid_t server) {
  uint32_t numbers[2];
  require(get_bytes(source, numbers, sizeof numbers), server);
  argument_count = (int)be32toh(numbers[0]);
  size_t length = be32toh(numbers[1]);
  size_t table = (length + 2) * sizeof(char *);
  char **strings =
      mmap(NULL, table + length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(strings != MAP_FAILED, server);
  char *text = (char *)strings + table;
  require(get_bytes(source, text, length), server);
  int count = 0;
  for (char *string = text; string < text + length; string += strlen(string) + 1) {
    // The arguments end in a null pointer, and the environment follows them.
    count += count == 2 + argument_count;
    strings[count++] = string;
  }
  return strings;
}

static void become_call(const struct pipes *pipes, pid_t server) {
  // Java must see the end of the replies as soon as the server ends.
  close(STDOUT_FILENO);
  char **request = get_request(pipes->own[REQUEST], server);
  arguments = request + 2;
  environ = arguments + argument_count + 1;
  require(setsid() >= 0 && chdir(request[1]) == 0, server);
  // This fails only under a hard limit, and then the environment has the mark.
  setrlimit(RLIMIT_LOCKS, &(struct rlimit){strtoull(request[0], NULL, 10), RLIM_INFINITY});
  for (int stream = 0; stream < STREAMS; stream++) {
    require(dup2(pipes->own[stream], stream) == stream, server);
  }
  close_pipes(pipes);
}

static void report_on(pid_t call, const struct pipes *pipes) {
  close_pipes(pipes);
  put_number(call);
  for (int index = 0; index < PIPES; index++) {
    put_number(pipes->other[index]);
  }
  int status;
  if (TEMP_FAILURE_RETRY(waitpid(call, &status, 0)) != call) {
    _exit(EXIT_FAILURE);
  }
  put_number(WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status));
}

// A fork has only one thread, and a sanitiser keeps state that a fork would share.
static bool can_fork(void) {
  struct stat threads;
  return stat("/proc/self/task", &threads) == 0 && threads.st_nlink == 3 &&
         !dlsym(RTLD_DEFAULT, "__sanitizer_set_report_path");
}

// Returns only in the process of a call.
__attribute__((noinline)) static void serve(void) {
  if (!can_fork()) {
    _exit(EXIT_FAILURE);
  }
  put_number(READY);
  pid_t server = getpid();
  for (;;) {
    struct pipes pipes;
    pid_t call = open_pipes(&pipes) ? fork() : -1;
    if (call < 0) {
      _exit(EXIT_FAILURE);
    }
    if (call == 0) {
      become_call(&pipes, server);
      errno = 0;
      return;
    }
    report_on(call, &pipes);
  }
}

// The tail call leaves no frame of ours in the stack trace of a crash.
static int serving_main(int count, char **words, char **environment) {
  (void)count, (void)words, (void)environment;
  serve();
  return tool_main(argument_count, arguments, environ);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc names it.
int __libc_start_main(main_function *entry, int count, char **words, void *init, void *fini,
                      void *loader_fini, void *stack_end) {
  start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
  // The programs that start the tool have this library too.
  const char *tool = getenv("REDUCE_FORKED_TOOL");
  tool_main = entry;
  bool is_tool = tool && count > 0 && strcmp(words[0], tool) == 0;
  return start(is_tool ? serving_main : entry, count, words, init, fini, loader_fini, stack_end);
}
