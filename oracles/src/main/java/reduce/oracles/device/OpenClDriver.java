package reduce.oracles.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;
import org.lwjgl.opencl.CL21;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Builds and runs programs on one OpenCL device. */
final class OpenClDriver implements Driver {
  /** LWJGL's constant is a negative int, which rusticl refuses once it is widened. */
  private static final long ALL_TYPES = 0xFFFFFFFFL;

  private static final int MOST_LISTED = 64;

  /** One of the functions {@code clGet...Info}, with its object and its question. */
  private interface Query {
    int ask(@Nullable ByteBuffer answer, @Nullable PointerBuffer size);
  }

  private final long id;
  private final Device device;
  private final int[] status = new int[1];
  private long context;
  private long queue;

  private OpenClDriver(long id, Device device) {
    this.id = id;
    this.device = device;
  }

  static List<Driver> all(Resources resources) {
    List<Driver> drivers = new ArrayList<>();
    PointerBuffer platforms = resources.stack.callocPointer(MOST_LISTED);
    check(CL10.clGetPlatformIDs(platforms, (int[]) null), "clGetPlatformIDs");
    while (platforms.hasRemaining() && platforms.get(platforms.position()) != 0) {
      long platform = platforms.get();
      String name =
          text(
              (answer, size) ->
                  CL10.clGetPlatformInfo(platform, CL10.CL_PLATFORM_NAME, answer, size));
      PointerBuffer ids = resources.stack.callocPointer(MOST_LISTED);
      if (name.equals("Oclgrind")
          || CL10.clGetDeviceIDs(platform, ALL_TYPES, ids, (int[]) null) != CL10.CL_SUCCESS) {
        continue;
      }
      while (ids.hasRemaining() && ids.get(ids.position()) != 0) {
        long id = ids.get();
        int[] bits = new int[1];
        check(CL10.clGetDeviceInfo(id, CL10.CL_DEVICE_ADDRESS_BITS, bits, null), "clGetDeviceInfo");
        drivers.add(
            new OpenClDriver(
                id,
                new Device(
                    Device.Api.OPENCL,
                    name,
                    info(id, CL10.CL_DEVICE_NAME),
                    version(platform, id),
                    bits[0])));
      }
    }
    return drivers;
  }

  /** What follows OpenCL's own version, up to PoCL's build settings; or else the driver's. */
  private static String version(long platform, long id) {
    String version =
        text((answer, size) ->
                CL10.clGetPlatformInfo(platform, CL10.CL_PLATFORM_VERSION, answer, size))
            .replaceAll("^OpenCL \\S+ *|  .*", "");
    return version.matches(".*\\d.*") ? version : info(id, CL10.CL_DRIVER_VERSION);
  }

  @Override
  public Device device() {
    return device;
  }

  @Override
  public void open() {
    if (queue != 0) {
      return;
    }
    try (Resources resources = new Resources()) {
      context =
          made(
              CL10.clCreateContext(null, resources.stack.pointers(id), null, 0, status),
              "clCreateContext");
      queue = made(CL10.clCreateCommandQueue(context, id, 0, status), "clCreateCommandQueue");
      // A driver loads its compiler and its library at the first build, which is no job's fault.
      byte[] empty = "kernel void k() {}".getBytes(UTF_8);
      compileKernels(
          build(new Program(Program.Form.SOURCE, empty, List.of()), resources), resources);
    } catch (Refusal e) {
      // A driver that cannot compile source may still take SPIR-V.
      if (queue == 0) {
        throw e;
      }
    }
  }

  @Override
  public List<byte[]> run(Job job, Resources resources) {
    long program = build(job.program(), resources);
    if (job.dispatch().isPresent()) {
      return dispatch(program, job.dispatch().get(), resources);
    }
    compileKernels(program, resources);
    return List.of();
  }

  private long build(Program program, Resources resources) {
    long handle = resources.own(create(program, resources), CL10::clReleaseProgram);
    String options =
        (program.form() == Program.Form.BITCODE ? "-x spir -spir-std=1.2 " : "")
            + String.join(" ", program.options());
    int built = CL10.clBuildProgram(handle, id, options.strip(), null, 0);
    if (built != CL10.CL_SUCCESS) {
      throw new Refusal(
          failure(built, "clBuildProgram")
              + "\n"
              + text(
                  (answer, size) ->
                      CL10.clGetProgramBuildInfo(
                          handle, id, CL10.CL_PROGRAM_BUILD_LOG, answer, size)));
    }
    return handle;
  }

  /** A driver may crash on a form that it does not list, so it is asked first. */
  private long create(Program program, Resources resources) {
    ByteBuffer code = resources.copy(program.code());
    MemoryStack stack = resources.stack;
    return switch (program.form()) {
      case SOURCE ->
          made(
              CL10.clCreateProgramWithSource(
                  context, stack.pointers(code), stack.pointers(code.remaining()), status),
              "clCreateProgramWithSource");
      case SPIRV -> {
        Refusal.unless(
            info(id, CL21.CL_DEVICE_IL_VERSION).contains("SPIR-V")
                && !info(id, CL10.CL_DEVICE_VERSION).startsWith("OpenCL 1."),
            "the device does not take SPIR-V");
        yield made(CL21.clCreateProgramWithIL(context, code, status), "clCreateProgramWithIL");
      }
      case BITCODE -> {
        Refusal.unless(
            List.of(info(id, CL10.CL_DEVICE_EXTENSIONS).split(" ")).contains("cl_khr_spir"),
            "the device does not take SPIR bitcode");
        yield made(
            CL10.clCreateProgramWithBinary(
                context,
                stack.pointers(id),
                stack.pointers(code.remaining()),
                stack.pointers(code),
                null,
                status),
            "clCreateProgramWithBinary");
      }
    };
  }

  /** PoCL puts off its kernel compiler until a kernel runs or the binary is asked for. */
  private static void compileKernels(long program, Resources resources) {
    int[] count = new int[1];
    check(CL10.clCreateKernelsInProgram(program, null, count), "clCreateKernelsInProgram");
    if (count[0] > 0) {
      PointerBuffer kernels = resources.stack.callocPointer(count[0]);
      check(CL10.clCreateKernelsInProgram(program, kernels, count), "clCreateKernelsInProgram");
      while (kernels.hasRemaining()) {
        resources.own(kernels.get(), CL10::clReleaseKernel);
      }
    }
    PointerBuffer size = resources.stack.callocPointer(1);
    check(
        CL10.clGetProgramInfo(program, CL10.CL_PROGRAM_BINARY_SIZES, size, null),
        "clGetProgramInfo");
    PointerBuffer binary =
        resources.stack.pointers(resources.allocate(Math.toIntExact(size.get(0))));
    check(
        CL10.clGetProgramInfo(program, CL10.CL_PROGRAM_BINARIES, binary, null), "clGetProgramInfo");
  }

  private List<byte[]> dispatch(long program, Dispatch dispatch, Resources resources) {
    long kernel =
        resources.own(
            made(CL10.clCreateKernel(program, dispatch.kernel(), status), "clCreateKernel"),
            CL10::clReleaseKernel);
    List<Dispatch.Argument> arguments = dispatch.arguments();
    int[] count = new int[1];
    check(CL10.clGetKernelInfo(kernel, CL10.CL_KERNEL_NUM_ARGS, count, null), "clGetKernelInfo");
    Refusal.unless(count[0] == arguments.size(), "the kernel takes " + count[0] + " arguments");
    long[] buffers = new long[arguments.size()];
    for (int i = 0; i < buffers.length; i++) {
      buffers[i] = bind(kernel, i, arguments.get(i), resources);
    }
    check(
        CL10.clEnqueueNDRangeKernel(
            queue,
            kernel,
            3,
            null,
            sizes(dispatch.global(), resources),
            sizes(dispatch.local(), resources),
            null,
            null),
        "clEnqueueNDRangeKernel");
    int finished = CL10.clFinish(queue);
    if (finished != CL10.CL_SUCCESS) {
      // A fault on a GPU spoils the context, so the next job gets a new one.
      queue = 0;
      throw new Refusal(failure(finished, "clFinish"));
    }
    List<byte[]> results = new ArrayList<>();
    for (int i = 0; i < buffers.length; i++) {
      byte[] bytes = arguments.get(i).bytes();
      if (buffers[i] != 0) {
        ByteBuffer contents = resources.allocate(bytes.length);
        check(
            CL10.clEnqueueReadBuffer(queue, buffers[i], true, 0, contents, null, null),
            "clEnqueueReadBuffer");
        contents.get(bytes);
      }
      results.add(bytes);
    }
    return results;
  }

  /** Sets an argument, and gives its buffer or zero. */
  private long bind(long kernel, int index, Dispatch.Argument argument, Resources resources) {
    Refusal.unless(
        fits(kernel, index, argument.kind()), "argument " + index + " does not fit its parameter");
    byte[] bytes = argument.bytes();
    long buffer = 0;
    if (argument.kind() == Dispatch.Kind.BUFFER && bytes.length > 0) {
      long flags = CL10.CL_MEM_READ_WRITE | CL10.CL_MEM_COPY_HOST_PTR;
      buffer =
          resources.own(
              made(
                  CL10.clCreateBuffer(context, flags, resources.copy(bytes), status),
                  "clCreateBuffer"),
              CL10::clReleaseMemObject);
    }
    int set =
        switch (argument.kind()) {
          case BUFFER -> CL10.clSetKernelArg1p(kernel, index, buffer);
          case VALUE -> CL10.clSetKernelArg(kernel, index, resources.copy(bytes));
          case LOCAL -> CL10.clSetKernelArg(kernel, index, (long) bytes.length);
        };
    check(set, "clSetKernelArg for argument " + index);
    return buffer;
  }

  /** A driver would take a value for a buffer's handle. Not every driver tells the parameters. */
  private static boolean fits(long kernel, int index, Dispatch.Kind kind) {
    int[] space = new int[1];
    if (CL12.clGetKernelArgInfo(kernel, index, CL12.CL_KERNEL_ARG_ADDRESS_QUALIFIER, space, null)
        != CL10.CL_SUCCESS) {
      return true;
    }
    return switch (space[0]) {
      case CL12.CL_KERNEL_ARG_ADDRESS_PRIVATE -> kind == Dispatch.Kind.VALUE;
      case CL12.CL_KERNEL_ARG_ADDRESS_LOCAL -> kind == Dispatch.Kind.LOCAL;
      default -> kind == Dispatch.Kind.BUFFER;
    };
  }

  private static PointerBuffer sizes(List<Integer> sizes, Resources resources) {
    return resources.stack.pointers((long) sizes.get(0), (long) sizes.get(1), (long) sizes.get(2));
  }

  private static String info(long id, int question) {
    return text((answer, size) -> CL10.clGetDeviceInfo(id, question, answer, size));
  }

  /** The answer to a query; empty if the driver has none. */
  private static String text(Query query) {
    try (Resources resources = new Resources()) {
      PointerBuffer size = resources.stack.callocPointer(1);
      if (query.ask(null, size) != CL10.CL_SUCCESS) {
        return "";
      }
      ByteBuffer answer = resources.allocate(Math.toIntExact(size.get(0)));
      return query.ask(answer, null) == CL10.CL_SUCCESS
          ? MemoryUtil.memUTF8(MemoryUtil.memAddress(answer)).strip()
          : "";
    }
  }

  private long made(long handle, String function) {
    check(status[0], function);
    return handle;
  }

  private static void check(int status, String function) {
    Refusal.unless(status == CL10.CL_SUCCESS, failure(status, function));
  }

  private static String failure(int status, String function) {
    return function + " failed with error " + status;
  }
}
