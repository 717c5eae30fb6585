// Runs a program, and reports what the compilers that it starts read and write.
//
//   tracer SOCKET PROGRAM ARGUMENT...
//
// Like strace with --seccomp-bpf, it follows every process with ptrace, and a seccomp filter stops
// them at a few system calls only. Tracer.java reads the events, and makes every decision.

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <arpa/inet.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>

#include <linux/filter.h>
#include <linux/seccomp.h>

#ifndef SYS_open
#define SYS_open SYS_openat
#endif

enum {
  MOST_PIDS = 1 << 22,
  PAGE = 4096,
  CANNOT_RUN = 127,
  SIGNALLED = 128,
  SYSCALL_STOP = SIGTRAP | 0x80,
};

// The process waits for the answer to each event before WRITES.
enum event {
  EXECUTES = 'E', // Answers whether a call of a compiler starts.
  READS = 'R',    // Answers whether the file is a pipe, whose bytes are then reported as input.
  INPUT = 'I',
  OUTPUT = 'O',
  EXITS = 'X',
  WRITES = 'W',
  DONE = 'D',
  FAILS = 'F',
};

struct task {
  bool is_known;
  pid_t call;       // The compiler that it is or works for; 0 if there is none.
  int pipe_fd;      // Of a pipe that it has opened by name; 0 if there is none.
  enum event await; // What to do when its system call returns; 0 for nothing.
  uint64_t buffer;  // That of the read or write which is awaited.
};

static struct task *tasks;
static int channel = -1;
static volatile sig_atomic_t program;

static void send_all(const void *bytes, size_t length) {
  if (channel >= 0 && send(channel, bytes, length, MSG_NOSIGNAL) != (ssize_t)length) {
    close(channel);
    channel = -1;
  }
}

static void tell(enum event event, pid_t call, int number, const void *bytes, size_t length) {
  uint32_t header[] = {htonl(event), htonl(call), htonl(number), htonl(length)};
  send_all(header, sizeof header);
  send_all(bytes, length);
}

static bool ask(enum event event, pid_t call, int number, const void *bytes, size_t length) {
  char answer = 0;
  tell(event, call, number, bytes, length);
  return channel >= 0 && read(channel, &answer, 1) == 1 && answer;
}

static void give_up(const char *step) {
  char text[PAGE];
  (void)snprintf(text, sizeof text, "%s: %s", step, strerror(errno));
  tell(FAILS, 0, 0, text, strlen(text));
  _exit(CANNOT_RUN);
}

static ssize_t read_memory(pid_t pid, uint64_t address, void *into, size_t length) {
  // A read that reaches a page which is not mapped still gives the parts before it.
  size_t first = PAGE - address % PAGE < length ? PAGE - address % PAGE : length;
  struct iovec local = {into, length};
  struct iovec remote[] = {{(void *)address, first}, {(void *)(address + first), length - first}};
  return process_vm_readv(pid, &local, 1, remote, 2, 0);
}

static bool read_path(pid_t pid, uint64_t address, char path[PATH_MAX]) {
  ssize_t length = read_memory(pid, address, path, PATH_MAX);
  return length > 0 && memchr(path, 0, length);
}

static FILE *open_in_proc(pid_t pid, const char *name) {
  char path[PATH_MAX];
  (void)snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  return fopen(path, "re");
}

// A new task may stop before the one that made it has reported that, so it is asked itself.
static struct task *task_of(pid_t pid) {
  FILE *status = tasks[pid].is_known ? NULL : open_in_proc(pid, "status");
  char line[PAGE];
  while (status && !tasks[pid].is_known && fgets(line, sizeof line, status)) {
    if (!strncmp(line, "Tgid:", 5) || !strncmp(line, "PPid:", 5)) {
      long maker = strtol(line + 5, NULL, 10);
      tasks[pid] = (struct task){.is_known = maker != pid, .call = tasks[maker].call};
    }
  }
  if (status) {
    (void)fclose(status);
  }
  return &tasks[pid];
}

// The path that was given to execve names a script or a link, where /proc has what they lead to.
static void on_exec(pid_t pid, struct task *task) {
  char path[PATH_MAX];
  unsigned long entry[2] = {0};
  FILE *vector = open_in_proc(pid, "auxv");
  while (vector && entry[0] != AT_EXECFN && fread(entry, sizeof entry, 1, vector) == 1) {
  }
  if (vector) {
    (void)fclose(vector);
  }
  task->pipe_fd = 0;
  if (entry[0] == AT_EXECFN && read_path(pid, entry[1], path) &&
      ask(EXECUTES, task->call, pid, path, strlen(path))) {
    task->call = pid;
  }
}

static void on_open(pid_t pid, struct task *task, int directory, uint64_t name, uint64_t flags) {
  char path[PATH_MAX];
  char start[PATH_MAX] = "";
  char whole[2 * PATH_MAX];
  if (!read_path(pid, name, path) || flags & (O_DIRECTORY | O_PATH)) {
    return;
  }
  if (path[0] != '/') {
    (void)snprintf(whole, sizeof whole, directory == AT_FDCWD ? "/proc/%d/cwd" : "/proc/%d/fd/%d",
                   pid, directory);
    if (readlink(whole, start, sizeof start - 1) < 0) {
      return;
    }
  }
  (void)snprintf(whole, sizeof whole, "%s%s%s", start, path[0] == '/' ? "" : "/", path);
  // Most opens are of files that a search does not find. A descriptor is not one of ours to test.
  if ((flags & O_ACCMODE) != O_RDONLY) {
    tell(WRITES, task->call, pid, whole, strlen(whole));
  } else if ((strstr(path, "/fd/") || !strcmp(path, "/dev/stdin") || !access(whole, F_OK)) &&
             ask(READS, task->call, pid, whole, strlen(whole))) {
    task->await = READS;
  }
}

static void on_return(pid_t pid, struct task *task, int64_t result) {
  if (task->await == READS && result > 0) {
    task->pipe_fd = (int)result;
  } else if (task->await && result > 0) {
    void *bytes = malloc(result);
    if (bytes && read_memory(pid, task->buffer, bytes, result) == result) {
      ask(task->await, task->call, pid, bytes, result);
    }
    free(bytes);
  }
  task->await = 0;
}

static void on_system_call(pid_t pid, struct task *task) {
  struct __ptrace_syscall_info info;
  if (ptrace(PTRACE_GET_SYSCALL_INFO, pid, sizeof info, &info) < 0) {
    return;
  }
  if (info.op == PTRACE_SYSCALL_INFO_EXIT) {
    on_return(pid, task, info.exit.rval);
    return;
  }
  // A filter's stop and an entry's have the number and the arguments in the same places.
  const uint64_t *arguments = info.entry.args;
  int fd = (int)arguments[0];
  task->buffer = arguments[1];
  if (info.entry.nr == SYS_read && (fd == STDIN_FILENO || fd == task->pipe_fd)) {
    task->await = INPUT;
  } else if (info.entry.nr == SYS_close && fd == task->pipe_fd) {
    task->pipe_fd = 0;
  } else if (info.op != PTRACE_SYSCALL_INFO_SECCOMP) {
    return;
  } else if (info.entry.nr == SYS_write) {
    task->await = OUTPUT;
  } else if (info.entry.nr == SYS_openat) {
    on_open(pid, task, fd, arguments[1], arguments[2]);
  } else if (info.entry.nr == SYS_open) {
    on_open(pid, task, AT_FDCWD, arguments[0], arguments[1]);
  }
}

static void on_stop(pid_t pid, int status) {
  struct task *task = task_of(pid);
  int event = status >> 16;
  int signal = WSTOPSIG(status);
  if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
    ptrace(PTRACE_LISTEN, pid, 0, 0); // It stays stopped, as after Ctrl-Z.
    return;
  }
  if (event == PTRACE_EVENT_EXEC) {
    on_exec(pid, task);
  } else if (task->call && (event == PTRACE_EVENT_SECCOMP || signal == SYSCALL_STOP)) {
    on_system_call(pid, task);
  }
  long delivered = event || signal == SYSCALL_STOP ? 0 : signal;
  ptrace(task->await || task->pipe_fd ? PTRACE_SYSCALL : PTRACE_CONT, pid, 0, delivered);
}

// Its parent hears of the exit only afterwards, so it has not yet deleted any output.
static void on_exit_of(pid_t pid, const siginfo_t *info) {
  int status = info->si_status + (info->si_code == CLD_EXITED ? 0 : SIGNALLED);
  if (tasks[pid].call == pid) {
    ask(EXITS, pid, status, "", 0);
  }
  if (pid == program) {
    program = 0;
    tell(DONE, 0, status, "", 0);
  }
  tasks[pid] = (struct task){0};
}

// A daemon that outlives the program keeps the filter, and could open no file without a tracer.
static void trace_until_all_have_ended(void) {
  siginfo_t info;
  while (waitid(P_ALL, 0, &info, WEXITED | WNOWAIT | __WALL) == 0) {
    int status = 0;
    if (info.si_code != CLD_TRAPPED && info.si_code != CLD_STOPPED) {
      on_exit_of(info.si_pid, &info);
    }
    if (waitpid(info.si_pid, &status, __WALL) > 0 && WIFSTOPPED(status)) {
      on_stop(info.si_pid, status);
    }
  }
}

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define IF_EQUAL(value, then, otherwise) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, then, otherwise)

// Stops at each open, each read of standard input and each write to standard output. It lets the
// dynamic loader's opens pass, which are most of them. They come from one place in a page.
static void install_filter(uint32_t loader) {
  struct sock_filter rules[] = {
      LOAD(nr),
      IF_EQUAL(SYS_openat, 7, 0),
      IF_EQUAL(SYS_open, 9, 0),
      IF_EQUAL(SYS_read, 0, 2),
      LOAD(args[0]),
      IF_EQUAL(STDIN_FILENO, 6, 7),
      IF_EQUAL(SYS_write, 0, 6),
      LOAD(args[0]),
      IF_EQUAL(STDOUT_FILENO, 3, 4),
      LOAD(instruction_pointer),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, PAGE - 1),
      IF_EQUAL(loader, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRACE),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof rules / sizeof rules[0], rules};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter)) {
    give_up("seccomp");
  }
}

static pid_t start(char **words, uint32_t loader) {
  int traced[2];
  char go = 0;
  pid_t child = pipe2(traced, O_CLOEXEC) ? -1 : fork();
  if (child == 0) {
    close(traced[1]);
    if (read(traced[0], &go, 1) != 1) {
      _exit(CANNOT_RUN);
    }
    install_filter(loader);
    execvp(words[0], words);
    give_up(words[0]);
  }
  long options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                 PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD |
                 PTRACE_O_EXITKILL;
  if (child < 0 || ptrace(PTRACE_SEIZE, child, 0, options) || write(traced[1], &go, 1) != 1) {
    give_up("ptrace");
  }
  return child;
}

// Starts this program again, whose first open is the loader's, and whose last is the C library's.
// If the two cannot be told apart, it gives a place that no page has.
static uint32_t place_of_loaders_open(char *self) {
  pid_t probe = start((char *[]){self, NULL}, PAGE);
  uint32_t first = PAGE;
  uint32_t last = PAGE;
  int status = 0;
  while (waitpid(probe, &status, __WALL) > 0 && WIFSTOPPED(status)) {
    struct __ptrace_syscall_info info;
    if (status >> 16 == PTRACE_EVENT_SECCOMP &&
        ptrace(PTRACE_GET_SYSCALL_INFO, probe, sizeof info, &info) > 0) {
      last = info.instruction_pointer % PAGE;
      first = first == PAGE ? last : first;
    }
    ptrace(PTRACE_CONT, probe, 0, 0);
  }
  return first == last ? PAGE : first;
}

// After Ctrl-C the program has had a signal of its own, and is left to clean up.
static void pass_on(int signal) {
  static volatile sig_atomic_t is_cleaning_up;
  if (program && signal == SIGTERM && !is_cleaning_up) {
    kill(program, signal);
  }
  is_cleaning_up = signal == SIGINT;
}

// The terminal's signals reach the program by themselves, and it may go on after them.
static void stand_aside(void) {
  const int ignored[] = {SIGHUP, SIGQUIT, SIGTSTP, SIGTTIN, SIGTTOU};
  for (size_t at = 0; at < sizeof ignored / sizeof ignored[0]; at++) {
    (void)signal(ignored[at], SIG_IGN);
  }
  struct sigaction action = {.sa_handler = pass_on, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    close(fd);
  }
}

int main(int count, char **arguments) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  sigset_t none;
  if (count < 3) {
    return open("/", O_RDONLY) < 0; // This is the probe for the loader's opens.
  }
  (void)snprintf(address.sun_path, sizeof address.sun_path, "%s", arguments[1]);
  channel = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  tasks = calloc(MOST_PIDS, sizeof *tasks);
  if (!tasks || connect(channel, (struct sockaddr *)&address, sizeof address)) {
    return CANNOT_RUN;
  }
  // Java starts its children with some signals blocked.
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  program = start(arguments + 2, place_of_loaders_open(arguments[0]));
  stand_aside();
  trace_until_all_have_ended();
  return 0;
}
