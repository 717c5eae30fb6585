package reduce.workflow.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reduce.harness.Shell;

/** The capture of OpenCL programs, with PyOpenCL and PoCL. */
@Tag("slow")
class OpenClCaptureTest {
  private static final String PRELUDE =
      """
      import os, numpy, pyopencl as cl
      pocl = next(each for each in cl.get_platforms() if "Portable" in each.name)
      context = cl.Context(pocl.get_devices())
      queue = cl.CommandQueue(context)
      def chars(*values): return numpy.array(values, numpy.uint8)
      def buffer(*values, flags=0):
          return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR | flags, hostbuf=chars(*values))
      """;

  @TempDir Path directory;
  private Shell user;

  @BeforeEach
  void openShell() {
    user = new Shell(directory);
  }

  /** Surveys what a program does, and reduces nothing. */
  private Shell.Done capture(String options, String program) throws IOException {
    Files.writeString(directory.resolve("app.py"), PRELUDE + program);
    return user.run(
        "OPENCL_LAYERS=own.so reduce capture --write-jobs jobs %s -- /usr/bin/python3 app.py"
            .formatted(options));
  }

  @Test
  void aLaunchHasItsBuffersAsTheKernelFindsThemAndALoopGivesOne() throws IOException {
    user.ok("mkdir inc; echo '#define STEP 2' >inc/step.h");

    Shell.Done done =
        capture(
            "--wrong-result",
            """
            source = '''#include <step.h>
            kernel void k(global char *o, global char *in, global char *none, local char *l, long n) {
              o[get_global_id(0)] = in[get_global_id(0)] + STEP + n;
            }'''
            k = cl.Program(context, source).build("-I inc").k
            os.remove("inc/step.h")
            queue = cl.CommandQueue(context, properties=cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE)
            out, hidden = buffer(0, 0), buffer(5, 6, flags=cl.mem_flags.HOST_NO_ACCESS)
            last = gate = cl.UserEvent(context)
            copies = []
            for _ in range(20):
                last = cl.enqueue_copy(queue, out, chars(1, 2), wait_for=[last], is_blocking=False)
                copies.append(last)  # PyOpenCL waits for a copy whose event is dropped.
                last = k(queue, (2,), None, out, hidden, None, cl.LocalMemory(8), numpy.int64(0), wait_for=[last])
            gate.set_status(cl.command_execution_status.COMPLETE)
            result = chars(0, 0)
            cl.enqueue_copy(queue, result, out, wait_for=[last])
            print(result, flush=True)
            os.system("echo $OPENCL_LAYERS")
            """);

    assertThat(done.out()).as(done.err()).startsWith("[7 8]\n").contains(":own.so\n");
    assertThat(user.ok("cat triage/calls/*/files/$PWD/k.sim"))
        .isEqualTo(
            """
            k.cl
            k
            2 1 1
            2 1 1
            <size=2 uchar dump> 1 2
            <size=2 uchar dump> 5 6
            <null uchar>
            <size=8 uchar>
            <size=8 uchar fill=0>
            """);
    assertThat(user.json("cat triage/index.json").get("passing")).hasSize(1);
    assertThat(done.err()).doesNotContain("warning");
  }

  @Test
  void aLaunchThatIsLeftOutIsNamedWithItsCause() throws IOException {
    Shell.Done done =
        capture(
            "--wrong-result",
            """
            program = cl.Program(context, "kernel void k(global char *a, global char *b) {}").build()
            one, other, large = buffer(1), buffer(2), cl.Buffer(context, 0, 5 << 20)
            program.k(queue, (1,), None, one, one)
            program.k(queue, (1,), None, one, large)
            program.k(queue, (1,), None, one, other, global_offset=(1,))
            cl.Program(context, context.devices, program.binaries).build().k(queue, (1,), None, one, other)
            queue.finish()
            """);

    assertThat(done.status()).isEqualTo(2);
    assertThat(done.err())
        .contains("launch of k is left out", "same buffer", "4 MiB", "global offset", "binary")
        .contains("launched no kernel that could be recorded");
  }

  @Test
  void aBuildThatCrashesTheDriverIsKeptAndTheCaptureGoesOnWithoutTheProgram() throws IOException {
    Shell.Done done =
        capture(
            "",
            """
            cl.Program(context, "kernel void good() {}").build().good(queue, (1,), None).wait()
            cl.Program(context, "#if BOOM\\n#pragma clang __debug crash\\n#endif\\n").build("-D BOOM=1")
            """);

    assertThat(done.err()).contains("2 OpenCL builds; 1 never ended");
    user.ok("reduce capture --write-jobs jobs");
    assertThat(user.json("cat triage/index.json").at("/bugs/0/command").asText())
        .startsWith("reduce compile PoCL @@ -DBOOM=1");
  }

  @Test
  void aKernelThatCrashesTheCompilerAtItsFirstLaunchIsKept() throws IOException {
    capture(
        "",
        """
        source = '''float f(float) __asm("llvm.canonicalize.f32");
        kernel void k(global float *a) { *a = f(*a); }'''
        cl.Program(context, source).build().k(queue, (1,), (1,), buffer(0, 0, 0, 0)).wait()
        """);

    assertThat(user.read("triage/index.md")).contains("Cannot select", "program.cl");
  }

  @Test
  void aProgramThatLaunchesNothingIsToldTheLikelyCauses() {
    Shell.Done done = user.run("reduce capture --wrong-result -- true");

    assertThat(done.status()).isEqualTo(2);
    assertThat(done.err()).contains("launched no OpenCL kernel", "OPENCL_LAYERS");
  }
}
