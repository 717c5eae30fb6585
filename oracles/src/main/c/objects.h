// What layer.c remembers of the program's objects, since OpenCL cannot be asked for it.

#pragma once

#include "opencl.h"

#include <pthread.h>
#include <search.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum kind { UNKNOWN, VALUE, LOCAL, NULL_POINTER, BUFFER, IMAGE, SAMPLER, SVM };

struct argument {
  enum kind kind;
  size_t size;
  void *value;
  handle object; // The value again, if it has the size of a handle.
};

// It is reset whenever the driver gives its handle out again.
struct object {
  handle key;
  enum kind kind;
  handle ignored_on; // The device on which a kernel's launches are no longer reported.
  uint count;
  struct argument *arguments;
};

static struct dispatch next;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *objects;

static int compare(const void *one, const void *other) {
  return memcmp(one, other, sizeof(handle));
}

// The caller holds the lock. An object is never freed, since drivers reuse their handles.
static struct object *object_of(handle key) {
  static struct object spare;
  struct object **found = tfind(&key, &objects, compare);
  struct object *object = found ? *found : calloc(1, sizeof *object);
  if (!found && object) {
    object->key = key;
    (void)tsearch(object, &objects, compare);
  }
  return object ? object : &spare;
}

static handle created(handle key, enum kind kind) {
  pthread_mutex_lock(&lock);
  struct object *object = object_of(key);
  for (uint at = 0; at < object->count; at++) {
    free(object->arguments[at].value);
  }
  free(object->arguments);
  *object = (struct object){.key = key, .kind = key ? kind : UNKNOWN};
  pthread_mutex_unlock(&lock);
  return key;
}

static void keep_argument(handle kernel, uint index, struct argument given) {
  pthread_mutex_lock(&lock);
  struct object *object = object_of(kernel);
  void *more =
      index < object->count ? NULL : reallocarray(object->arguments, index + 1, sizeof given);
  for (object->arguments = more ? more : object->arguments; more && object->count <= index;) {
    object->arguments[object->count++] = (struct argument){0};
  }
  if (index < object->count) {
    void *copy = given.value ? malloc(given.size) : NULL;
    given.kind = given.value && !copy ? UNKNOWN : given.kind;
    given.value = copy ? memcpy(copy, given.value, given.size) : NULL;
    if (copy && given.size == sizeof(handle)) {
      given.object = *(handle *)copy;
    }
    free(object->arguments[index].value);
    object->arguments[index] = given;
  }
  pthread_mutex_unlock(&lock);
}

static struct argument argument_of(handle kernel, uint index) {
  pthread_mutex_lock(&lock);
  struct object *object = object_of(kernel);
  struct argument argument =
      index < object->count ? object->arguments[index] : (struct argument){0};
  pthread_mutex_unlock(&lock);
  return argument;
}

// A value that is the handle of a live object stands for that object.
static enum kind kind_of(struct argument argument) {
  pthread_mutex_lock(&lock);
  struct object **found = tfind(&argument.object, &objects, compare);
  enum kind kind = found && (*found)->kind ? (*found)->kind : argument.kind;
  pthread_mutex_unlock(&lock);
  return kind;
}

static bool is_ignored(handle kernel, handle device) {
  pthread_mutex_lock(&lock);
  bool ignored = object_of(kernel)->ignored_on == device;
  pthread_mutex_unlock(&lock);
  return ignored;
}

static void ignore(handle kernel, handle device) {
  pthread_mutex_lock(&lock);
  object_of(kernel)->ignored_on = device;
  pthread_mutex_unlock(&lock);
}

static uint argument_count(handle kernel) {
  uint count = 0;
  next.GetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
  return count;
}

static void destroyed(handle memory, void *unused) {
  (void)unused;
  created(memory, UNKNOWN);
}

// A buffer whose end cannot be followed must never be read, just as an image is not.
static handle created_memory(handle memory, enum kind kind) {
  bool is_followed = memory && !next.SetMemObjectDestructorCallback(memory, destroyed, NULL);
  return created(memory, is_followed ? kind : IMAGE);
}

static handle create_buffer(handle context, uint64_t flags, size_t size, void *host, int *error) {
  return created_memory(next.CreateBuffer(context, flags, size, host, error), BUFFER);
}

static handle create_buffer_with(handle context, void *properties, uint64_t flags, size_t size,
                                 void *host, int *error) {
  return created_memory(
      next.CreateBufferWithProperties(context, properties, flags, size, host, error), BUFFER);
}

static handle create_sub_buffer(handle buffer, uint64_t flags, uint type, void *region,
                                int *error) {
  return created_memory(next.CreateSubBuffer(buffer, flags, type, region, error), BUFFER);
}

static handle create_image(handle context, uint64_t flags, void *format, void *shape, void *host,
                           int *error) {
  return created_memory(next.CreateImage(context, flags, format, shape, host, error), IMAGE);
}

static handle create_image_with(handle context, void *properties, uint64_t flags, void *format,
                                void *shape, void *host, int *error) {
  return created_memory(
      next.CreateImageWithProperties(context, properties, flags, format, shape, host, error),
      IMAGE);
}

static handle create_image_2d(handle context, uint64_t flags, void *format, size_t width,
                              size_t height, size_t row, void *host, int *error) {
  return created_memory(next.CreateImage2D(context, flags, format, width, height, row, host, error),
                        IMAGE);
}

static handle create_image_3d(handle context, uint64_t flags, void *format, size_t width,
                              size_t height, size_t depth, size_t row, size_t slice, void *host,
                              int *error) {
  return created_memory(
      next.CreateImage3D(context, flags, format, width, height, depth, row, slice, host, error),
      IMAGE);
}

static handle create_sampler(handle context, uint normalised, uint addressing, uint filter,
                             int *error) {
  return created(next.CreateSampler(context, normalised, addressing, filter, error), SAMPLER);
}

static handle create_sampler_with(handle context, void *properties, int *error) {
  return created(next.CreateSamplerWithProperties(context, properties, error), SAMPLER);
}

static handle create_kernel(handle program, const char *name, int *error) {
  return created(next.CreateKernel(program, name, error), UNKNOWN);
}

static int create_kernels(handle program, uint room, handle *kernels, uint *count) {
  uint own = 0;
  count = count ? count : &own;
  int error = next.CreateKernelsInProgram(program, room, kernels, count);
  for (uint at = 0; !error && kernels && at < *count && at < room; at++) {
    created(kernels[at], UNKNOWN);
  }
  return error;
}

static handle clone_kernel(handle kernel, int *error) {
  handle clone = created(next.CloneKernel(kernel, error), UNKNOWN);
  for (uint at = clone ? argument_count(kernel) : 0; at > 0; at--) {
    keep_argument(clone, at - 1, argument_of(kernel, at - 1));
  }
  return clone;
}

static int set_argument(handle kernel, uint index, size_t size, const void *value) {
  int error = next.SetKernelArg(kernel, index, size, value);
  if (!error) {
    keep_argument(
        kernel, index,
        (struct argument){.kind = value ? VALUE : LOCAL, .size = size, .value = (void *)value});
  }
  return error;
}

static int set_svm_argument(handle kernel, uint index, const void *pointer) {
  int error = next.SetKernelArgSVMPointer(kernel, index, pointer);
  if (!error) {
    keep_argument(kernel, index, (struct argument){.kind = SVM});
  }
  return error;
}

static void follow_objects(struct dispatch *hooks) {
  hooks->CreateBuffer = create_buffer;
  hooks->CreateBufferWithProperties = create_buffer_with;
  hooks->CreateSubBuffer = create_sub_buffer;
  hooks->CreateImage = create_image;
  hooks->CreateImageWithProperties = create_image_with;
  hooks->CreateImage2D = create_image_2d;
  hooks->CreateImage3D = create_image_3d;
  hooks->CreateSampler = create_sampler;
  hooks->CreateSamplerWithProperties = create_sampler_with;
  hooks->CreateKernel = create_kernel;
  hooks->CreateKernelsInProgram = create_kernels;
  hooks->CloneKernel = clone_kernel;
  hooks->SetKernelArg = set_argument;
  hooks->SetKernelArgSVMPointer = set_svm_argument;
}
