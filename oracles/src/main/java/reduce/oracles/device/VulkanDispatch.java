package reduce.oracles.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkBufferDeviceAddressInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkMemoryAllocateFlagsInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** Makes the Vulkan objects of one dispatch: buffers, descriptor sets, a pipeline and commands. */
final class VulkanDispatch {
  private static final int STAGE = VK10.VK_SHADER_STAGE_COMPUTE_BIT;
  private static final int BIND_POINT = VK10.VK_PIPELINE_BIND_POINT_COMPUTE;

  /** A module may reach the last bytes of a buffer through a wider load or store. */
  private static final int PADDING = 16;

  private record Buffer(long handle, ByteBuffer memory) {}

  private interface Destructor {
    void destroy(VkDevice device, long handle, @Nullable VkAllocationCallbacks allocator);
  }

  private final VkDevice device;
  private final Bindings bindings;
  private final Resources resources;
  private final MemoryStack stack;
  private final Map<Bindings.Block, Buffer> buffers = new HashMap<>();

  VulkanDispatch(VkDevice device, Bindings bindings, Resources resources) {
    this.device = device;
    this.bindings = bindings;
    this.resources = resources;
    this.stack = resources.stack;
  }

  /** Compiles the kernel, and gives the commands that run it. */
  VkCommandBuffer record(byte[] code, String kernel, int family, int pushBytes) {
    for (Bindings.Pointer pointer : bindings.pointers) {
      long address =
          VK12.vkGetBufferDeviceAddress(
              device,
              VkBufferDeviceAddressInfo.calloc(stack)
                  .sType$Default()
                  .buffer(buffer(pointer.target()).handle()));
      ByteBuffer.wrap(pointer.holder().bytes())
          .order(ByteOrder.nativeOrder())
          .putLong(pointer.offset(), address);
    }
    LongBuffer setLayouts = setLayouts();
    // The module's block may reach beyond the push constants that the reflection names.
    VkPipelineLayoutCreateInfo info =
        VkPipelineLayoutCreateInfo.calloc(stack)
            .sType$Default()
            .pSetLayouts(setLayouts)
            .pPushConstantRanges(
                VkPushConstantRange.calloc(1, stack).stageFlags(STAGE).size(pushBytes));
    long layout =
        create(
            "vkCreatePipelineLayout",
            out -> VK10.vkCreatePipelineLayout(device, info, null, out),
            VK10::vkDestroyPipelineLayout);
    long pipeline = pipeline(code, kernel, layout);
    LongBuffer sets = descriptorSets(setLayouts);

    VkCommandBuffer commands = beginCommands(family);
    VK10.vkCmdBindPipeline(commands, BIND_POINT, pipeline);
    VK10.vkCmdBindDescriptorSets(commands, BIND_POINT, layout, 0, sets, null);
    VK10.vkCmdPushConstants(
        commands,
        layout,
        STAGE,
        0,
        resources.allocate(pushBytes).put(0, bindings.pushConstants().bytes()));
    List<Integer> groups = bindings.groups();
    VK10.vkCmdDispatch(commands, groups.get(0), groups.get(1), groups.get(2));
    VkMemoryBarrier.Buffer barrier =
        VkMemoryBarrier.calloc(1, stack)
            .sType$Default()
            .srcAccessMask(VK10.VK_ACCESS_SHADER_WRITE_BIT)
            .dstAccessMask(VK10.VK_ACCESS_HOST_READ_BIT);
    VK10.vkCmdPipelineBarrier(
        commands,
        VK10.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
        VK10.VK_PIPELINE_STAGE_HOST_BIT,
        0,
        barrier,
        null,
        null);
    VulkanDriver.check(VK10.vkEndCommandBuffer(commands), "vkEndCommandBuffer");
    return commands;
  }

  /** Copies what the kernel has left in a buffer into its block. */
  void readBack(Bindings.Block block) {
    buffer(block).memory().get(0, block.bytes());
  }

  private LongBuffer setLayouts() {
    int count =
        1 + bindings.descriptors().keySet().stream().mapToInt(Bindings.Slot::set).max().orElse(0);
    LongBuffer layouts = stack.callocLong(count);
    while (layouts.hasRemaining()) {
      VkDescriptorSetLayoutBinding.Buffer rows =
          VkDescriptorSetLayoutBinding.calloc(bindings.descriptors().size(), stack);
      bindings
          .descriptors()
          .forEach(
              (slot, descriptor) -> {
                if (slot.set() == layouts.position()) {
                  rows.get()
                      .binding(slot.binding())
                      .descriptorType(type(descriptor))
                      .descriptorCount(1)
                      .stageFlags(STAGE);
                }
              });
      VkDescriptorSetLayoutCreateInfo info =
          VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(rows.flip());
      layouts.put(
          create(
              "vkCreateDescriptorSetLayout",
              out -> VK10.vkCreateDescriptorSetLayout(device, info, null, out),
              VK10::vkDestroyDescriptorSetLayout));
    }
    return layouts.flip();
  }

  private LongBuffer descriptorSets(LongBuffer layouts) {
    int most = bindings.descriptors().size() + 1;
    VkDescriptorPoolSize.Buffer sizes = VkDescriptorPoolSize.calloc(2, stack);
    sizes.get(0).set(VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, most);
    sizes.get(1).set(VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, most);
    VkDescriptorPoolCreateInfo info =
        VkDescriptorPoolCreateInfo.calloc(stack)
            .sType$Default()
            .maxSets(layouts.remaining())
            .pPoolSizes(sizes);
    long pool =
        create(
            "vkCreateDescriptorPool",
            out -> VK10.vkCreateDescriptorPool(device, info, null, out),
            VK10::vkDestroyDescriptorPool);
    LongBuffer sets = stack.callocLong(layouts.remaining());
    VulkanDriver.check(
        VK10.vkAllocateDescriptorSets(
            device,
            VkDescriptorSetAllocateInfo.calloc(stack)
                .sType$Default()
                .descriptorPool(pool)
                .pSetLayouts(layouts),
            sets),
        "vkAllocateDescriptorSets");
    bindings
        .descriptors()
        .forEach(
            (slot, descriptor) -> {
              VkDescriptorBufferInfo.Buffer whole =
                  VkDescriptorBufferInfo.calloc(1, stack)
                      .buffer(buffer(descriptor.block()).handle())
                      .range(VK10.VK_WHOLE_SIZE);
              VK10.vkUpdateDescriptorSets(
                  device,
                  VkWriteDescriptorSet.calloc(1, stack)
                      .sType$Default()
                      .dstSet(sets.get(slot.set()))
                      .dstBinding(slot.binding())
                      .descriptorType(type(descriptor))
                      .descriptorCount(1)
                      .pBufferInfo(whole),
                  null);
            });
    return sets;
  }

  private static int type(Bindings.Descriptor descriptor) {
    return descriptor.isUniform()
        ? VK10.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
        : VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  }

  private long pipeline(byte[] code, String kernel, long layout) {
    VkShaderModuleCreateInfo source =
        VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(resources.copy(code));
    long module =
        create(
            "vkCreateShaderModule",
            out -> VK10.vkCreateShaderModule(device, source, null, out),
            VK10::vkDestroyShaderModule);
    int count = bindings.specConstants().size();
    VkSpecializationMapEntry.Buffer entries = VkSpecializationMapEntry.calloc(count, stack);
    ByteBuffer values = stack.calloc(count * Integer.BYTES);
    bindings
        .specConstants()
        .forEach(
            (id, value) -> {
              entries.get().set(id, values.position(), Integer.BYTES);
              values.putInt(value);
            });
    VkComputePipelineCreateInfo.Buffer info =
        VkComputePipelineCreateInfo.calloc(1, stack).sType$Default().layout(layout);
    info.stage()
        .sType$Default()
        .stage(STAGE)
        .module(module)
        .pName(stack.UTF8(kernel))
        .pSpecializationInfo(
            VkSpecializationInfo.calloc(stack).pMapEntries(entries.flip()).pData(values.flip()));
    return create(
        "vkCreateComputePipelines",
        out -> VK10.vkCreateComputePipelines(device, VK10.VK_NULL_HANDLE, info, null, out),
        VK10::vkDestroyPipeline);
  }

  private VkCommandBuffer beginCommands(int family) {
    VkCommandPoolCreateInfo info =
        VkCommandPoolCreateInfo.calloc(stack).sType$Default().queueFamilyIndex(family);
    long pool =
        create(
            "vkCreateCommandPool",
            out -> VK10.vkCreateCommandPool(device, info, null, out),
            VK10::vkDestroyCommandPool);
    PointerBuffer handle = stack.callocPointer(1);
    VulkanDriver.check(
        VK10.vkAllocateCommandBuffers(
            device,
            VkCommandBufferAllocateInfo.calloc(stack)
                .sType$Default()
                .commandPool(pool)
                .commandBufferCount(1),
            handle),
        "vkAllocateCommandBuffers");
    VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device);
    VulkanDriver.check(
        VK10.vkBeginCommandBuffer(commands, VkCommandBufferBeginInfo.calloc(stack).sType$Default()),
        "vkBeginCommandBuffer");
    return commands;
  }

  private Buffer buffer(Bindings.Block block) {
    return buffers.computeIfAbsent(block, any -> upload(block.bytes()));
  }

  private Buffer upload(byte[] bytes) {
    int size = Math.max(1, (bytes.length + PADDING - 1) / PADDING) * PADDING;
    boolean hasAddress = !bindings.pointers.isEmpty();
    int usage =
        VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
            | VK10.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
            | (hasAddress ? VK12.VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
    VkBufferCreateInfo info =
        VkBufferCreateInfo.calloc(stack).sType$Default().size(size).usage(usage);
    long buffer =
        create(
            "vkCreateBuffer",
            out -> VK10.vkCreateBuffer(device, info, null, out),
            VK10::vkDestroyBuffer);
    VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
    VK10.vkGetBufferMemoryRequirements(device, buffer, needs);
    VkMemoryAllocateInfo allocation =
        VkMemoryAllocateInfo.calloc(stack)
            .sType$Default()
            .allocationSize(needs.size())
            .memoryTypeIndex(hostMemoryType(needs.memoryTypeBits()))
            .pNext(
                VkMemoryAllocateFlagsInfo.calloc(stack)
                    .sType$Default()
                    .flags(hasAddress ? VK12.VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0));
    long memory =
        create(
            "vkAllocateMemory",
            out -> VK10.vkAllocateMemory(device, allocation, null, out),
            VK10::vkFreeMemory);
    VulkanDriver.check(VK10.vkBindBufferMemory(device, buffer, memory, 0), "vkBindBufferMemory");
    PointerBuffer mapped = stack.callocPointer(1);
    VulkanDriver.check(VK10.vkMapMemory(device, memory, 0, size, 0, mapped), "vkMapMemory");
    return new Buffer(buffer, mapped.getByteBuffer(0, size).put(0, Arrays.copyOf(bytes, size)));
  }

  private int hostMemoryType(int allowed) {
    int wanted =
        VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
    VK10.vkGetPhysicalDeviceMemoryProperties(device.getPhysicalDevice(), memory);
    return IntStream.range(0, memory.memoryTypeCount())
        .filter(
            i ->
                (allowed >> i & 1) != 0
                    && (memory.memoryTypes(i).propertyFlags() & wanted) == wanted)
        .findFirst()
        .orElseThrow(() -> new Refusal("the device has no memory that the host can map"));
  }

  private long create(String function, ToIntFunction<LongBuffer> call, Destructor destructor) {
    LongBuffer handle = stack.callocLong(1);
    VulkanDriver.check(call.applyAsInt(handle), function);
    return resources.own(handle.get(0), made -> destructor.destroy(device, made, null));
  }
}
