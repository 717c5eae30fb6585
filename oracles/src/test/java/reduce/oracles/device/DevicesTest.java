package reduce.oracles.device;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reduce.engine.SyntaxException;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Scratch;
import reduce.spirv.SpirvFiles;

/** Runs the real drivers: PoCL, rusticl and lavapipe. */
class DevicesTest {
  private static final Limits LIMITS = Limits.NONE.withTime(Duration.ofMinutes(2));

  /** It uses every kind of argument, a constant table and the sizes. */
  private static final String REVERSE =
      """
      constant int table[4] = {100, 200, 300, 400};
      kernel void other(global float *a, float b) { *a = b; }
      kernel void k(global int *a, int add, local int *shared) {
        shared[get_local_id(0)] = a[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        a[get_global_id(0)] = shared[1 - get_local_id(0)] + add * get_global_size(0)
            + table[get_global_id(0)] + get_work_dim();
      }
      """;

  /** Stores its plain argument, at the place in the buffer that is the work-group's size. */
  private static final String ASSEMBLY =
      """
      OpCapability Shader
      %clspv = OpExtInstImport "NonSemantic.ClspvReflection.5"
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %k "k" %buffer %pushed
      %name = OpString "k"
      OpDecorate %array ArrayStride 4
      OpDecorate %Buffer Block
      OpMemberDecorate %Buffer 0 Offset 0
      OpDecorate %Pushed Block
      OpMemberDecorate %Pushed 0 Offset 4
      OpDecorate %buffer DescriptorSet 1
      OpDecorate %buffer Binding 2
      OpDecorate %x SpecId 0
      OpDecorate %size BuiltIn WorkgroupSize
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %int = OpTypeInt 32 0
      %int3 = OpTypeVector %int 3
      %array = OpTypeRuntimeArray %int
      %Buffer = OpTypeStruct %array
      %Pushed = OpTypeStruct %int
      %toBuffer = OpTypePointer StorageBuffer %Buffer
      %toElement = OpTypePointer StorageBuffer %int
      %toPushed = OpTypePointer PushConstant %Pushed
      %zero = OpConstant %int 0
      %one = OpConstant %int 1
      %two = OpConstant %int 2
      %four = OpConstant %int 4
      %x = OpSpecConstant %int 1
      %size = OpSpecConstantComposite %int3 %x %one %one
      %buffer = OpVariable %toBuffer StorageBuffer
      %pushed = OpVariable %toPushed PushConstant
      %k = OpFunction %void None %function
      %entry = OpLabel
      %values = OpLoad %Pushed %pushed
      %value = OpCompositeExtract %int %values 0
      %element = OpAccessChain %toElement %buffer %zero %x
      OpStore %element %value
      OpReturn
      OpFunctionEnd
      %kernel = OpExtInst %void %clspv Kernel %k %name
      %a = OpExtInst %void %clspv ArgumentStorageBuffer %kernel %zero %one %two
      %b = OpExtInst %void %clspv ArgumentPodPushConstant %kernel %one %four %four
      %c = OpExtInst %void %clspv SpecConstantWorkgroupSize %zero %one %two
      """;

  private static final Dispatch DISPATCH =
      new Dispatch(
          "k",
          List.of(4, 1, 1),
          List.of(2, 1, 1),
          List.of(
              argument(Dispatch.Kind.BUFFER, 1, 2, 3, 4),
              argument(Dispatch.Kind.VALUE, 10),
              argument(Dispatch.Kind.LOCAL, 0, 0)));

  private static final Scratch SCRATCH = Scratch.open(System.getenv());
  private static final Devices DEVICES = new Devices(SCRATCH, System.getenv());

  @AfterAll
  static void close() {
    DEVICES.close();
    SCRATCH.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PoCL", "rusticl"})
  void openClRunsSourceAndGivesTheLogOfAFailedBuild(String name) throws Exception {
    Device device = device(Device.Api.OPENCL, name);

    assertReversed(DEVICES.run(device, source(REVERSE), DISPATCH, LIMITS));
    assertThat(DEVICES.build(device, kernel("*a = 1;"), LIMITS))
        .isEqualTo(new Outcome.Done(List.of()));
    assertRefused(DEVICES.build(device, kernel("*a = missing;"), LIMITS), "'missing'");
  }

  @Test
  void aWorkerThatCrashesOrHangsIsReplaced() throws Exception {
    Device pocl = device(Device.Api.OPENCL, "PoCL");

    assertThat(
            DEVICES.run(pocl, kernel("*(volatile global int *) (size_t) b = 1;"), DISPATCH, LIMITS))
        .isInstanceOfSatisfying(
            Outcome.Crashed.class,
            crash -> {
              assertThat(crash.status()).isEqualTo(139);
              assertThat(crash.output())
                  .containsPattern("(?m)^#0 0x.*_pocl_kernel_k")
                  .doesNotContain("Java");
            });
    assertThat(
            DEVICES.run(
                pocl, kernel("while (*a) {}"), DISPATCH, LIMITS.withTime(Duration.ofSeconds(1))))
        .isEqualTo(new Outcome.TimedOut());
    assertThat(
            firstBuffer(
                DEVICES.run(pocl, kernel("printf(\"noise\\n\"); *a = b;"), DISPATCH, LIMITS)))
        .containsExactly(10, 2, 3, 4);
  }

  @Test
  void anInterruptKeepsTheWorkerAndClosingEndsIt() throws Exception {
    Device lavapipe = device(Device.Api.VULKAN, "lavapipe");
    List<ProcessHandle> before = workers();
    List<ProcessHandle> started;
    try (Devices devices = new Devices(SCRATCH, System.getenv())) {
      FutureTask<Outcome> call =
          new FutureTask<>(() -> devices.run(lavapipe, spirv(ASSEMBLY), DISPATCH, LIMITS));
      Thread caller = new Thread(call);
      caller.start();
      do {
        Thread.sleep(5);
        started = workers().stream().filter(worker -> !before.contains(worker)).toList();
      } while (started.isEmpty());
      call.cancel(true);
      caller.join();

      assertThat(devices.run(lavapipe, spirv(ASSEMBLY), DISPATCH, LIMITS))
          .isInstanceOf(Outcome.Done.class);
      assertThat(workers()).containsAll(started).hasSize(before.size() + 1);
    }
    assertThat(started).noneMatch(ProcessHandle::isAlive);
  }

  @Test
  void vulkanBindsByReflectionAndRefusesWhatItCannotHonour() throws Exception {
    assertThat(firstBuffer(onLavapipe(spirv(ASSEMBLY)))).containsExactly(1, 2, 10, 4);
    assertRefused(onLavapipe(spirv("OpCapability Kernel\n" + ASSEMBLY)), "Kernel");
    assertRefused(
        onLavapipe(spirv(ASSEMBLY.replace("SpecConstantWorkgroupSize", "LiteralSampler"))),
        "LiteralSampler");
    assertRefused(onLavapipe(spirv(ASSEMBLY.replace("%four %four", "%four %two"))), "2 bytes");
    assertRefused(onLavapipe(spirv(ASSEMBLY.replaceAll("%c = .*", ""))), "work-group size");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-pod-pushconstant",
        "-pod-ubo -constant-args-ubo -inline-entry-points -global-offset",
        "-cluster-pod-kernel-args=0 -module-constants-in-storage-buffer -distinct-kernel-descriptor-sets",
        "-cl-std=CL2.0 -inline-entry-points -global-offset-push-constant",
        "-arch=spir64 -physical-storage-buffers -module-constants-in-storage-buffer"
      })
  void vulkanRunsWhatClspvMakes(String flags, @TempDir Path directory) throws Exception {
    assumeTrue(Programs.of(System.getenv()).find("clspv").isPresent(), "clspv is not on PATH");
    Files.writeString(directory.resolve("k.cl"), REVERSE);
    Process clspv =
        new ProcessBuilder(("clspv k.cl -o k.spv " + flags).split(" "))
            .directory(directory.toFile())
            .start();
    assertThat(clspv.waitFor()).isZero();

    assertReversed(
        onLavapipe(
            new Program(
                Program.Form.SPIRV, Files.readAllBytes(directory.resolve("k.spv")), List.of())));
  }

  @Test
  void aLoaderWithNoDriversListsNothing(@TempDir Path empty) throws Exception {
    Map<String, String> environment =
        Map.of("OCL_ICD_VENDORS", empty.toString(), "VK_ICD_FILENAMES", empty + "/none.json");
    try (Devices devices = new Devices(SCRATCH, environment)) {
      assertThat(devices.list(Device.Api.OPENCL)).isEmpty();
      assertThat(devices.list(Device.Api.VULKAN)).isEmpty();
    }
  }

  private static List<ProcessHandle> workers() {
    return ProcessHandle.current()
        .children()
        .filter(
            child ->
                child.info().arguments().stream().flatMap(Stream::of).anyMatch("VULKAN"::equals))
        .toList();
  }

  private static Device device(Device.Api api, String name) throws InterruptedException {
    return DEVICES.list(api).stream()
        .filter(each -> each.isNamedBy(name))
        .findFirst()
        .orElseThrow();
  }

  private static Outcome onLavapipe(Program program) throws InterruptedException {
    return DEVICES.run(device(Device.Api.VULKAN, "lavapipe"), program, DISPATCH, LIMITS);
  }

  private static Program kernel(String body) {
    return source("kernel void k(volatile global int *a, int b, local int *c) {" + body + "}");
  }

  private static Program source(String text) {
    return new Program(Program.Form.SOURCE, text.getBytes(UTF_8), List.of());
  }

  private static Program spirv(String assembly) throws SyntaxException {
    return new Program(Program.Form.SPIRV, SpirvFiles.assemble(assembly), List.of());
  }

  private static Dispatch.Argument argument(Dispatch.Kind kind, int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(values);
    return new Dispatch.Argument(kind, bytes.array());
  }

  private static int[] firstBuffer(Outcome outcome) {
    assertThat(outcome).isInstanceOf(Outcome.Done.class);
    int[] values = new int[4];
    ByteBuffer.wrap(((Outcome.Done) outcome).arguments().get(0))
        .order(ByteOrder.nativeOrder())
        .asIntBuffer()
        .get(values);
    return values;
  }

  private static void assertReversed(Outcome outcome) {
    assertThat(firstBuffer(outcome)).containsExactly(145, 244, 347, 446);
  }

  private static void assertRefused(Outcome outcome, String reason) {
    assertThat(outcome)
        .isInstanceOfSatisfying(
            Outcome.Refused.class, refused -> assertThat(refused.message()).contains(reason));
  }
}
