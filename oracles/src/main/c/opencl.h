// The part of OpenCL's headers that layer.c needs, so that the build needs only a C compiler.

#pragma once

#include <stddef.h>
#include <stdint.h>

// Any object of OpenCL, such as a kernel or an event.
typedef void *handle;
typedef uint32_t uint;
typedef void (*program_callback)(handle, void *);
typedef int (*info_getter)(handle, uint, size_t, void *, size_t *);

#define CL_DEVICE_TYPE_ALL 0xFFFFFFFF

enum {
  CL_COMPLETE = 0,
  CL_INVALID_VALUE = -30,
  CL_LAYER_API_VERSION_100 = 100,
  CL_MEM_HOST_WRITE_ONLY = 1 << 7,
  CL_MEM_HOST_NO_ACCESS = 1 << 9,
  CL_PLATFORM_VERSION = 0x0901,
  CL_PLATFORM_NAME = 0x0902,
  CL_DEVICE_NAME = 0x102B,
  CL_DEVICE_PLATFORM = 0x1031,
  CL_QUEUE_DEVICE = 0x1091,
  CL_MEM_FLAGS = 0x1101,
  CL_MEM_SIZE = 0x1102,
  CL_MEM_HOST_PTR = 0x1103,
  CL_MEM_CONTEXT = 0x1106,
  CL_MEM_ASSOCIATED_MEMOBJECT = 0x1107,
  CL_MEM_OFFSET = 0x1108,
  CL_PROGRAM_DEVICES = 0x1163,
  CL_PROGRAM_SOURCE = 0x1164,
  CL_KERNEL_FUNCTION_NAME = 0x1190,
  CL_KERNEL_NUM_ARGS = 0x1191,
  CL_KERNEL_PROGRAM = 0x1194,
  CL_KERNEL_WORK_GROUP_SIZE = 0x11B0,
  CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1,
  CL_LAYER_API_VERSION = 0x4240,
};

// The loader's table, cl_icd_dispatch. Each gap is named after its first index and its last.
struct dispatch {
  void *gap_0_0[1];
  info_getter GetPlatformInfo;
  int (*GetDeviceIDs)(handle, uint64_t, uint, handle *, uint *);
  info_getter GetDeviceInfo;
  void *gap_4_11[8];
  info_getter GetCommandQueueInfo;
  void *gap_13_13[1];
  handle (*CreateBuffer)(handle, uint64_t, size_t, void *, int *);
  handle (*CreateImage2D)(handle, uint64_t, void *, size_t, size_t, size_t, void *, int *);
  handle (*CreateImage3D)(handle, uint64_t, void *, size_t, size_t, size_t, size_t, size_t, void *,
                          int *);
  void *gap_17_17[1];
  int (*ReleaseMemObject)(handle);
  void *gap_19_19[1];
  info_getter GetMemObjectInfo;
  void *gap_21_21[1];
  handle (*CreateSampler)(handle, uint, uint, uint, int *);
  void *gap_23_29[7];
  int (*BuildProgram)(handle, uint, const handle *, const char *, program_callback, void *);
  void *gap_31_31[1];
  info_getter GetProgramInfo;
  void *gap_33_33[1];
  handle (*CreateKernel)(handle, const char *, int *);
  int (*CreateKernelsInProgram)(handle, uint, handle *, uint *);
  void *gap_36_36[1];
  int (*ReleaseKernel)(handle);
  int (*SetKernelArg)(handle, uint, size_t, const void *);
  info_getter GetKernelInfo;
  int (*GetKernelWorkGroupInfo)(handle, handle, uint, size_t, void *, size_t *);
  void *gap_41_42[2];
  int (*RetainEvent)(handle);
  int (*ReleaseEvent)(handle);
  void *gap_45_47[3];
  int (*EnqueueReadBuffer)(handle, handle, uint, size_t, size_t, void *, uint, const handle *,
                           handle *);
  void *gap_49_49[1];
  int (*EnqueueCopyBuffer)(handle, handle, handle, size_t, size_t, size_t, uint, const handle *,
                           handle *);
  void *gap_51_58[8];
  int (*EnqueueNDRangeKernel)(handle, handle, uint, const size_t *, const size_t *, const size_t *,
                              uint, const handle *, handle *);
  int (*EnqueueTask)(handle, handle, uint, const handle *, handle *);
  void *gap_61_80[20];
  int (*SetEventCallback)(handle, int, void (*)(handle, int, void *), void *);
  handle (*CreateSubBuffer)(handle, uint64_t, uint, void *, int *);
  int (*SetMemObjectDestructorCallback)(handle, void (*)(handle, void *), void *);
  void *gap_84_95[12];
  handle (*CreateImage)(handle, uint64_t, void *, void *, void *, int *);
  void *gap_97_97[1];
  int (*CompileProgram)(handle, uint, const handle *, const char *, uint, const handle *,
                        const char **, program_callback, void *);
  handle (*LinkProgram)(handle, uint, const handle *, const char *, uint, const handle *,
                        program_callback, void *, int *);
  void *gap_100_132[33];
  handle (*CreateSamplerWithProperties)(handle, void *, int *);
  int (*SetKernelArgSVMPointer)(handle, uint, const void *);
  void *gap_135_136[2];
  handle (*CloneKernel)(handle, int *);
  void *gap_138_145[8];
  handle (*CreateBufferWithProperties)(handle, void *, uint64_t, size_t, void *, int *);
  handle (*CreateImageWithProperties)(handle, void *, uint64_t, void *, void *, void *, int *);
};
