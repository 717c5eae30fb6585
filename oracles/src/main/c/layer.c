// A layer of the OpenCL loader, which reports a program's builds and launches.
//
// It holds no lock during a call of the driver, and never waits for a command of a queue.
// OpenClLayer.java reads the events, and its listener makes every decision.

#include "message.h"
#include "objects.h"

#include <limits.h>
#include <stdatomic.h>

// The reads of one launch's buffers, which take at most two commands each.
struct reads {
  uint64_t id;
  size_t size; // It is 0 if a read could not be enqueued.
  char *bytes;
  uint count;
  handle events[];
};

static atomic_ulong last_id;
static atomic_int unsent;

static void *info_of(info_getter get, handle object, uint name, size_t *size) {
  void *value = !object || get(object, name, 0, NULL, size) ? NULL : calloc(*size + 1, 1);
  *size = value && *size && !get(object, name, *size, value, NULL) ? *size : 0;
  return value;
}

static void put_info(struct message *message, info_getter get, handle object, uint name) {
  size_t size = 0;
  char *text = info_of(get, object, name, &size);
  put_text(message, text);
  free(text);
}

static uintptr_t number_of(info_getter get, handle object, uint name) {
  uint64_t number = 0;
  get(object, name, sizeof number, &number, NULL);
  return number;
}

// A compilation has its headers as the parts, with their names, and a link has its inputs.
static uint64_t builds(handle program, uint count, const handle *devices, const char *options,
                       uint part_count, const handle *parts, const char **names) {
  struct message message;
  char directory[PATH_MAX];
  uint64_t id = ++last_id;
  size_t size = count * sizeof(handle);
  handle owner = program || !parts || !part_count ? program : parts[0];
  handle *all = devices ? NULL : info_of(next.GetProgramInfo, owner, CL_PROGRAM_DEVICES, &size);
  devices = devices ? devices : all;
  begin(&message, BUILDS, id);
  put_text(&message, getcwd(directory, sizeof directory));
  put_text(&message, options);
  put_info(&message, next.GetProgramInfo, program, CL_PROGRAM_SOURCE);
  put_number(&message, parts ? part_count : 0);
  for (uint at = 0; parts && at < part_count; at++) {
    put_number(&message, (uintptr_t)parts[at]);
    put_text(&message, names ? names[at] : NULL);
    put_info(&message, next.GetProgramInfo, names ? parts[at] : NULL, CL_PROGRAM_SOURCE);
  }
  put_number(&message, devices ? size / sizeof(handle) : 0);
  for (size_t at = 0; devices && at < size / sizeof(handle); at++) {
    handle platform = (handle)number_of(next.GetDeviceInfo, devices[at], CL_DEVICE_PLATFORM);
    uint siblings = 0;
    next.GetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, NULL, &siblings);
    put_number(&message, (uintptr_t)devices[at]);
    put_number(&message, siblings);
    put_info(&message, next.GetPlatformInfo, platform, CL_PLATFORM_NAME);
    put_info(&message, next.GetPlatformInfo, platform, CL_PLATFORM_VERSION);
    put_info(&message, next.GetDeviceInfo, devices[at], CL_DEVICE_NAME);
  }
  free(all);
  ask(&message);
  return id;
}

static int build_program(handle program, uint count, const handle *devices, const char *options,
                         program_callback notify, void *data) {
  uint64_t id = builds(program, count, devices, options, 0, NULL, NULL);
  int error = next.BuildProgram(program, count, devices, options, notify, data);
  tell(error ? REFUSED : ENDS, id, program);
  return error;
}

static int compile_program(handle program, uint count, const handle *devices, const char *options,
                           uint header_count, const handle *headers, const char **names,
                           program_callback notify, void *data) {
  uint64_t id = builds(program, count, devices, options, header_count, headers, names);
  int error = next.CompileProgram(program, count, devices, options, header_count, headers, names,
                                  notify, data);
  tell(error ? REFUSED : ENDS, id, program);
  return error;
}

static handle link_program(handle context, uint count, const handle *devices, const char *options,
                           uint input_count, const handle *inputs, program_callback notify,
                           void *data, int *error) {
  uint64_t id = builds(NULL, count, devices, options, input_count, inputs, NULL);
  handle program =
      next.LinkProgram(context, count, devices, options, input_count, inputs, notify, data, error);
  tell(program ? ENDS : REFUSED, id, program);
  return program;
}

// A null pointer is set just as a zero or a local array of its size is, and drivers need not tell a
// parameter's type. So a kernel of our own is offered what only a pointer takes.
static bool is_null_pointer(handle kernel, uint index, struct argument argument) {
  if (argument.size != sizeof(handle) || argument.object) {
    return false;
  }
  size_t size = 0;
  char *name = info_of(next.GetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME, &size);
  handle program = (handle)number_of(next.GetKernelInfo, kernel, CL_KERNEL_PROGRAM);
  handle own = next.CreateKernel(program, name, NULL);
  bool is_null = own && !next.SetKernelArg(own, index, sizeof(handle), NULL) &&
                 (argument.value || next.SetKernelArg(own, index, 2 * sizeof(handle), NULL));
  if (own) {
    next.ReleaseKernel(own);
  }
  free(name);
  return is_null;
}

static void put_argument(struct message *message, handle kernel, uint index) {
  const uint facts[] = {CL_MEM_SIZE, CL_MEM_HOST_PTR, CL_MEM_ASSOCIATED_MEMOBJECT, CL_MEM_OFFSET};
  struct argument argument = argument_of(kernel, index);
  enum kind kind = is_null_pointer(kernel, index, argument) ? NULL_POINTER : kind_of(argument);
  put_number(message, kind);
  put_bytes(message, argument.value, argument.size);
  put_number(message, kind == BUFFER ? (uintptr_t)argument.object : argument.size);
  for (size_t at = 0; kind == BUFFER && at < sizeof facts / sizeof facts[0]; at++) {
    put_number(message, number_of(next.GetMemObjectInfo, argument.object, facts[at]));
  }
}

static void put_sizes(struct message *message, uint count, const size_t *sizes, size_t otherwise) {
  for (uint at = 0; at < 3; at++) {
    put_number(message, sizes && at < count ? sizes[at] : otherwise);
  }
}

static enum answer launches(uint64_t id, handle kernel, handle device, uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local) {
  struct message message;
  size_t required[3] = {0};
  size_t largest = 1;
  uint count = argument_count(kernel);
  next.GetKernelWorkGroupInfo(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                              required, NULL);
  next.GetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest, &largest,
                              NULL);
  begin(&message, LAUNCHES, id);
  put_number(&message, number_of(next.GetKernelInfo, kernel, CL_KERNEL_PROGRAM));
  put_number(&message, (uintptr_t)device);
  put_info(&message, next.GetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  put_sizes(&message, dimensions, offset, 0);
  put_sizes(&message, dimensions, global, 1);
  put_sizes(&message, dimensions, local ? local : required, 1);
  put_number(&message, largest);
  put_number(&message, count);
  for (uint at = 0; at < count; at++) {
    put_argument(&message, kernel, at);
  }
  return ask(&message);
}

// PoCL uses a failed event after its own last release, so those are never released here.
static void on_read(handle event, int status, void *data) {
  struct reads *reads = data;
  struct message message;
  (void)event;
  if (status == CL_COMPLETE && reads->size) {
    begin(&message, CONTENTS, reads->id);
    put_bytes(&message, reads->bytes, reads->size);
    ask(&message);
  }
  for (uint at = 0; status == CL_COMPLETE && at < reads->count; at++) {
    next.ReleaseEvent(reads->events[at]);
  }
  free(reads->bytes);
  free(reads);
  unsent--;
}

// Each command waits for the one before it, and the first for all that the kernel would. A buffer
// that the host may not read is read through a copy.
static bool enqueue_read(struct reads *reads, handle queue, handle buffer, size_t size, uint count,
                         const handle *awaited) {
  handle *event = reads->events + reads->count;
  count = reads->count ? 1 : count;
  awaited = reads->count ? event - 1 : awaited;
  uint64_t flags = number_of(next.GetMemObjectInfo, buffer, CL_MEM_FLAGS);
  char *into = reads->bytes + reads->size;
  if (!(flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS))) {
    int error = next.EnqueueReadBuffer(queue, buffer, false, 0, size, into, count, awaited, event);
    reads->count += !error;
    return !error;
  }
  handle context = (handle)number_of(next.GetMemObjectInfo, buffer, CL_MEM_CONTEXT);
  handle copy = next.CreateBuffer(context, 0, size, NULL, NULL);
  bool is_read = false;
  if (copy && !next.EnqueueCopyBuffer(queue, buffer, copy, 0, 0, size, count, awaited, event)) {
    is_read = !next.EnqueueReadBuffer(queue, copy, false, 0, size, into, 1, event, event + 1);
    reads->count += 1 + is_read;
  }
  if (copy) {
    next.ReleaseMemObject(copy);
  }
  return is_read;
}

static size_t size_of(struct argument argument) {
  return kind_of(argument) == BUFFER
             ? number_of(next.GetMemObjectInfo, argument.object, CL_MEM_SIZE)
             : 0;
}

// Gives the last read's event, which can stand for the kernel's list in any kind of queue.
static handle enqueue_reads(uint64_t id, handle queue, handle kernel, uint count,
                            const handle *awaited) {
  uint arguments = argument_count(kernel);
  size_t total = 0;
  for (uint at = 0; at < arguments; at++) {
    total += size_of(argument_of(kernel, at));
  }
  struct reads *reads = total ? malloc(sizeof *reads + 2 * sizeof(handle) * arguments) : NULL;
  if (!reads) {
    return NULL;
  }
  *reads = (struct reads){.id = id, .bytes = malloc(total)};
  for (uint at = 0; reads->bytes && at < arguments; at++) {
    struct argument argument = argument_of(kernel, at);
    size_t size = size_of(argument);
    if (size && reads->size + size <= total &&
        enqueue_read(reads, queue, argument.object, size, count, awaited)) {
      reads->size += size;
    }
  }
  if (!reads->count) {
    free(reads->bytes);
    free(reads);
    return NULL;
  }
  handle last = reads->events[reads->count - 1];
  reads->size = reads->size == total ? total : 0;
  next.RetainEvent(last);
  unsent++;
  unsent -= next.SetEventCallback(last, CL_COMPLETE, on_read, reads) != 0;
  return last;
}

static void on_end(handle event, int status, void *id) {
  (void)event, (void)status;
  tell(ENDS, (uintptr_t)id, NULL);
}

static int enqueue_kernel(handle queue, handle kernel, uint dimensions, const size_t *offset,
                          const size_t *global, const size_t *local, uint count,
                          const handle *awaited, handle *event) {
  uint64_t id = ++last_id;
  handle device = (handle)number_of(next.GetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
  enum answer answer = SKIP;
  if (kernel && device && global && !is_ignored(kernel, device)) {
    answer = launches(id, kernel, device, dimensions, offset, global, local);
  }
  if (answer == IGNORE_KERNEL) {
    ignore(kernel, device);
  }
  handle own = NULL;
  handle *end = answer < WATCH || event ? event : &own;
  handle read = answer == READ ? enqueue_reads(id, queue, kernel, count, awaited) : NULL;
  int error = next.EnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                        read ? 1 : count, read ? &read : awaited, end);
  if (answer >= WATCH && (error || next.SetEventCallback(*end, CL_COMPLETE, on_end, (void *)id))) {
    tell(error ? REFUSED : ENDS, id, NULL);
  }
  if (read) {
    next.ReleaseEvent(read);
  }
  if (own && !error) {
    next.ReleaseEvent(own);
  }
  return error;
}

static int enqueue_task(handle queue, handle kernel, uint count, const handle *awaited,
                        handle *event) {
  const size_t one = 1;
  return enqueue_kernel(queue, kernel, 1, NULL, &one, &one, count, awaited, event);
}

// A driver may run a callback some time after the program has seen the kernel end.
static void quits(int status, void *unused) {
  (void)unused;
  for (int waits = 0; getpid() == process && unsent && waits < 100; waits++) {
    usleep(10000);
  }
  if (getpid() == process && status == 0) {
    tell(QUITS, 0, NULL);
  }
}

int clGetLayerInfo(uint name, size_t size, uint *value, size_t *written) {
  if (name != CL_LAYER_API_VERSION || (value && size < sizeof *value)) {
    return CL_INVALID_VALUE;
  }
  if (value) {
    *value = CL_LAYER_API_VERSION_100;
  }
  if (written) {
    *written = sizeof *value;
  }
  return 0;
}

int clInitLayer(uint count, const struct dispatch *target, uint *own_count, struct dispatch **own) {
  static struct dispatch hooks = {
      .BuildProgram = build_program,
      .CompileProgram = compile_program,
      .LinkProgram = link_program,
      .EnqueueNDRangeKernel = enqueue_kernel,
      .EnqueueTask = enqueue_task,
  };
  const char *socket = getenv("REDUCE_LAYER_SOCKET");
  const char *layers = getenv("REDUCE_LAYERS");
  if (!socket || process || count < sizeof next / sizeof(void *)) {
    return CL_INVALID_VALUE;
  }
  // ocl-icd cuts the variable at its first colon, which would hide the user's layers from children.
  if (layers) {
    setenv("OPENCL_LAYERS", layers, true);
  }
  (void)snprintf(address.sun_path, sizeof address.sun_path, "%s", socket);
  process = getpid();
  next = *target;
  follow_objects(&hooks);
  on_exit(quits, NULL);
  *own_count = sizeof hooks / sizeof(void *);
  *own = &hooks;
  return 0;
}
