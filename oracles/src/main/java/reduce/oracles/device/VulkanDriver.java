package reduce.oracles.device;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Properties;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkQueueFamilyProperties;
import org.lwjgl.vulkan.VkSubmitInfo;

/** Runs clspv's modules on one Vulkan device. */
final class VulkanDriver implements Driver {
  private static final int CLSPV_ADDRESS_BITS = 32;

  private final VkPhysicalDevice physical;
  private final int family;
  private final VulkanSupport support;
  private final Device device;
  private @Nullable VkQueue queue;

  private VulkanDriver(VkPhysicalDevice physical, int family, String name) {
    this.physical = physical;
    this.family = family;
    this.support = new VulkanSupport(physical);
    VkPhysicalDeviceVulkan12Properties driver = support.properties12;
    // It calls itself llvmpipe, as rusticl's device does, but people know it as lavapipe.
    String platform =
        driver.driverID() == VK12.VK_DRIVER_ID_MESA_LLVMPIPE
            ? "lavapipe"
            : driver.driverNameString();
    this.device =
        new Device(
            Device.Api.VULKAN, platform, name, driver.driverInfoString(), CLSPV_ADDRESS_BITS);
  }

  /** The devices of Vulkan 1.2 or later that can compute. */
  static List<Driver> all(MemoryStack stack) {
    VkInstanceCreateInfo info =
        VkInstanceCreateInfo.calloc(stack)
            .sType$Default()
            .pApplicationInfo(
                VkApplicationInfo.calloc(stack)
                    .sType$Default()
                    .apiVersion(VK13.VK_API_VERSION_1_3));
    PointerBuffer handle = stack.callocPointer(1);
    check(VK10.vkCreateInstance(info, null, handle), "vkCreateInstance");
    VkInstance instance = new VkInstance(handle.get(0), info);
    IntBuffer count = stack.ints(64);
    PointerBuffer handles = stack.callocPointer(count.get(0));
    check(VK10.vkEnumeratePhysicalDevices(instance, count, handles), "vkEnumeratePhysicalDevices");
    List<Driver> drivers = new ArrayList<>();
    for (int i = 0; i < count.get(0); i++) {
      VkPhysicalDevice physical = new VkPhysicalDevice(handles.get(i), instance);
      VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.calloc(stack);
      VK10.vkGetPhysicalDeviceProperties(physical, properties);
      if (properties.apiVersion() >= VK12.VK_API_VERSION_1_2) {
        computeFamily(physical, stack)
            .ifPresent(
                family ->
                    drivers.add(new VulkanDriver(physical, family, properties.deviceNameString())));
      }
    }
    return drivers;
  }

  private static OptionalInt computeFamily(VkPhysicalDevice physical, MemoryStack stack) {
    IntBuffer count = stack.ints(64);
    VkQueueFamilyProperties.Buffer families = VkQueueFamilyProperties.calloc(count.get(0), stack);
    VK10.vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
    return IntStream.range(0, count.get(0))
        .filter(i -> (families.get(i).queueFlags() & VK10.VK_QUEUE_COMPUTE_BIT) != 0)
        .findFirst();
  }

  @Override
  public Device device() {
    return device;
  }

  @Override
  public void open() {
    if (queue != null) {
      return;
    }
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkDeviceCreateInfo info =
          VkDeviceCreateInfo.calloc(stack)
              .sType$Default()
              .pNext(support.features.address())
              .ppEnabledExtensionNames(
                  stack.pointers(
                      support.extensions().stream().map(stack::UTF8).toArray(ByteBuffer[]::new)))
              .pQueueCreateInfos(
                  VkDeviceQueueCreateInfo.calloc(1, stack)
                      .sType$Default()
                      .queueFamilyIndex(family)
                      .pQueuePriorities(stack.floats(1)));
      PointerBuffer handle = stack.callocPointer(1);
      check(VK10.vkCreateDevice(physical, info, null, handle), "vkCreateDevice");
      VkDevice logical = new VkDevice(handle.get(0), physical, info, VK13.VK_API_VERSION_1_3);
      VK10.vkGetDeviceQueue(logical, family, 0, handle);
      queue = new VkQueue(handle.get(0), logical);
    }
  }

  @Override
  public List<byte[]> run(Job job, Resources resources) {
    Dispatch dispatch =
        job.dispatch().orElseThrow(() -> new Refusal("Vulkan builds a kernel only to run it"));
    Refusal.unless(job.program().form() == Program.Form.SPIRV, "Vulkan takes only SPIR-V");
    Bindings bindings = Bindings.of(job.program().code(), dispatch);
    support.check(bindings.module());
    support.check(dispatch, bindings);

    VkQueue open = Objects.requireNonNull(queue);
    VulkanDispatch work = new VulkanDispatch(open.getDevice(), bindings, resources);
    VkSubmitInfo submission =
        VkSubmitInfo.calloc(resources.stack)
            .sType$Default()
            .pCommandBuffers(
                resources.stack.pointers(
                    work.record(
                        job.program().code(),
                        dispatch.kernel(),
                        family,
                        support.limits.maxPushConstantsSize())));
    // If these fail the device is lost, and the next job gets a new one.
    queue = null;
    check(VK10.vkQueueSubmit(open, submission, VK10.VK_NULL_HANDLE), "vkQueueSubmit");
    check(VK10.vkQueueWaitIdle(open), "vkQueueWaitIdle");
    queue = open;

    // A buffer's block holds the argument's own bytes.
    bindings.buffers().values().forEach(work::readBack);
    return dispatch.arguments().stream().map(Dispatch.Argument::bytes).toList();
  }

  static void check(int result, String function) {
    Refusal.unless(result == VK10.VK_SUCCESS, function + " failed with error " + result);
  }
}
