// Preloaded into a tool, this stops it just before main, and forks it for each call that
// ForkServer.java asks for. That saves the loading of its libraries and their constructors.
//
// One call runs at a time. Its process is forked ahead, makes the pipes of its three streams, and
// prints its id and the descriptors of their other ends, which Java opens through /proc. It then
// reads its request, and runs main. The server prints its exit status, and forks the next.
//
// Nothing here uses malloc, so the tool finds its heap as it would after a real start.

#include <dlfcn.h>
#include <endian.h>
#include <errno.h>
#include <fcntl.h>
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

enum { STREAMS = 3, READY = 0x666f726b, SIGNALLED = 128 };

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
    kill(server, SIGKILL);
    _exit(EXIT_FAILURE);
  }
}

static bool get_bytes(void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    ssize_t more = read(STDIN_FILENO, (char *)bytes + done, length - done);
    if (more <= 0) {
      return false;
    }
    done += more;
  }
  return true;
}

// A request is two numbers, the count of arguments and the length of its text. The text is
// strings: the mark, the working directory, the arguments and the environment.
static char **get_request(pid_t server) {
  uint32_t numbers[2];
  require(get_bytes(numbers, sizeof numbers), server);
  argument_count = (int)be32toh(numbers[0]);
  size_t length = be32toh(numbers[1]);
  size_t table = (length + 2) * sizeof(char *);
  char **strings =
      mmap(NULL, table + length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(strings != MAP_FAILED, server);
  char *text = (char *)strings + table;
  require(get_bytes(text, length), server);
  int count = 0;
  for (char *string = text; string < text + length; string += strlen(string) + 1) {
    // The arguments end in a null pointer, and the environment follows them.
    count += count == 2 + argument_count;
    strings[count++] = string;
  }
  return strings;
}

static void become_call(pid_t server) {
  int own[STREAMS];
  int other[STREAMS];
  put_number(getpid());
  for (int stream = 0; stream < STREAMS; stream++) {
    int ends[2];
    require(pipe(ends) == 0, server);
    own[stream] = ends[stream != STDIN_FILENO];
    other[stream] = ends[stream == STDIN_FILENO];
    put_number(other[stream]);
  }
  char **request = get_request(server);
  arguments = request + 2;
  environ = arguments + argument_count + 1;
  require(setsid() >= 0 && chdir(request[1]) == 0, server);
  // This fails only under a hard limit, and then the environment has the mark.
  setrlimit(RLIMIT_LOCKS, &(struct rlimit){strtoull(request[0], NULL, 10), RLIM_INFINITY});
  for (int stream = 0; stream < STREAMS; stream++) {
    require(dup2(own[stream], stream) == stream, server);
    close(own[stream]);
    close(other[stream]);
  }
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
  for (pid_t call = fork(); call != 0; call = fork()) {
    int status;
    if (call < 0 || TEMP_FAILURE_RETRY(waitpid(call, &status, 0)) != call) {
      _exit(EXIT_FAILURE);
    }
    put_number(WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status));
  }
  become_call(server);
  errno = 0;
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
