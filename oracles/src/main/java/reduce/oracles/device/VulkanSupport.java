package reduce.oracles.device;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Properties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/**
 * What a Vulkan device can do. A driver need not check that a module keeps within this, and may
 * give wrong results if it does not.
 */
final class VulkanSupport {
  private static final String NON_SEMANTIC_INFO = "VK_KHR_shader_non_semantic_info";

  /** In the order of their bits in {@code VkSubgroupFeatureFlags}. */
  private static final List<String> SUBGROUP_OPERATIONS =
      List.of(
          "", "Vote", "Arithmetic", "Ballot", "Shuffle", "ShuffleRelative", "Clustered", "Quad");

  /** These live as long as the worker. */
  final VkPhysicalDeviceFeatures2 features = VkPhysicalDeviceFeatures2.calloc().sType$Default();

  final VkPhysicalDeviceVulkan12Features features12 =
      VkPhysicalDeviceVulkan12Features.calloc().sType$Default();
  final VkPhysicalDeviceVulkan12Properties properties12 =
      VkPhysicalDeviceVulkan12Properties.calloc().sType$Default();
  final VkPhysicalDeviceLimits limits;

  private final VkPhysicalDeviceVulkan11Features features11 =
      VkPhysicalDeviceVulkan11Features.calloc().sType$Default();
  private final VkPhysicalDeviceVulkan13Features features13 =
      VkPhysicalDeviceVulkan13Features.calloc().sType$Default();
  private final VkPhysicalDeviceVulkan11Properties properties11 =
      VkPhysicalDeviceVulkan11Properties.calloc().sType$Default();
  private final boolean isVulkan13;

  /** SPIR-V's names of capabilities and extensions, and of float controls with their widths. */
  private final Set<String> names = new HashSet<>();

  /** Asks a device of Vulkan 1.2 or later. */
  VulkanSupport(VkPhysicalDevice device) {
    VkPhysicalDeviceProperties2 properties = VkPhysicalDeviceProperties2.calloc().sType$Default();
    VK11.vkGetPhysicalDeviceProperties2(device, properties.pNext(properties11).pNext(properties12));
    limits = properties.properties().limits();
    isVulkan13 = properties.properties().apiVersion() >= VK13.VK_API_VERSION_1_3;
    features.pNext(features11).pNext(features12);
    if (isVulkan13) {
      features.pNext(features13);
    }
    VK11.vkGetPhysicalDeviceFeatures2(device, features);
    // Robust access would hide a miscompiled index.
    features.features().robustBufferAccess(false);
    addCapabilities();
    addExtensions();
    addFloatControls();
  }

  /** The extensions to enable. All that clspv needs is part of Vulkan 1.3. */
  List<String> extensions() {
    return isVulkan13 ? List.of() : List.of(NON_SEMANTIC_INFO);
  }

  private void addCapabilities() {
    VkPhysicalDeviceFeatures core = features.features();
    add(
        true,
        "Shader Matrix Image1D Sampled1D ImageBuffer SampledBuffer ImageQuery ShaderNonUniform");
    add(core.shaderInt16(), "Int16");
    add(core.shaderInt64(), "Int64");
    add(core.shaderFloat64(), "Float64");
    add(core.shaderStorageImageReadWithoutFormat(), "StorageImageReadWithoutFormat");
    add(core.shaderStorageImageWriteWithoutFormat(), "StorageImageWriteWithoutFormat");
    add(features11.variablePointers(), "VariablePointers");
    add(features11.variablePointersStorageBuffer(), "VariablePointersStorageBuffer");
    add(features11.storageBuffer16BitAccess(), "StorageBuffer16BitAccess");
    add(features11.uniformAndStorageBuffer16BitAccess(), "UniformAndStorageBuffer16BitAccess");
    add(features11.storagePushConstant16(), "StoragePushConstant16");
    add(features12.shaderInt8(), "Int8");
    add(features12.shaderFloat16(), "Float16");
    add(features12.shaderBufferInt64Atomics(), "Int64Atomics");
    add(features12.storageBuffer8BitAccess(), "StorageBuffer8BitAccess");
    add(features12.uniformAndStorageBuffer8BitAccess(), "UniformAndStorageBuffer8BitAccess");
    add(features12.storagePushConstant8(), "StoragePushConstant8");
    add(features12.bufferDeviceAddress(), "PhysicalStorageBufferAddresses");
    add(features12.vulkanMemoryModel(), "VulkanMemoryModel");
    add(features12.vulkanMemoryModelDeviceScope(), "VulkanMemoryModelDeviceScope");
    add(
        features13.shaderIntegerDotProduct(),
        "DotProduct DotProductInputAll DotProductInput4x8Bit DotProductInput4x8BitPacked");
    for (int bit = 0; bit < SUBGROUP_OPERATIONS.size(); bit++) {
      add(
          (properties11.subgroupSupportedOperations() >> bit & 1) != 0,
          "GroupNonUniform" + SUBGROUP_OPERATIONS.get(bit));
    }
  }

  private void addExtensions() {
    add(
        true,
        "SPV_KHR_storage_buffer_storage_class SPV_KHR_variable_pointers SPV_KHR_float_controls");
    add(true, "SPV_KHR_8bit_storage SPV_KHR_16bit_storage SPV_KHR_physical_storage_buffer");
    add(true, "SPV_KHR_non_semantic_info SPV_KHR_no_integer_wrap_decoration");
    add(true, "SPV_KHR_vulkan_memory_model SPV_EXT_descriptor_indexing");
    add(isVulkan13, "SPV_KHR_integer_dot_product");
  }

  private void addFloatControls() {
    VkPhysicalDeviceVulkan12Properties has = properties12;
    addFloatControl(
        "RoundingModeRTE",
        has.shaderRoundingModeRTEFloat16(),
        has.shaderRoundingModeRTEFloat32(),
        has.shaderRoundingModeRTEFloat64());
    addFloatControl(
        "DenormPreserve",
        has.shaderDenormPreserveFloat16(),
        has.shaderDenormPreserveFloat32(),
        has.shaderDenormPreserveFloat64());
    addFloatControl(
        "DenormFlushToZero",
        has.shaderDenormFlushToZeroFloat16(),
        has.shaderDenormFlushToZeroFloat32(),
        has.shaderDenormFlushToZeroFloat64());
    addFloatControl(
        "SignedZeroInfNanPreserve",
        has.shaderSignedZeroInfNanPreserveFloat16(),
        has.shaderSignedZeroInfNanPreserveFloat32(),
        has.shaderSignedZeroInfNanPreserveFloat64());
  }

  private void addFloatControl(String name, boolean... widths) {
    for (int i = 0; i < widths.length; i++) {
      add(widths[i], name + " " + name + (16 << i));
    }
  }

  private void add(boolean isSupported, String words) {
    if (isSupported) {
      names.addAll(List.of(words.split(" ")));
    }
  }

  /** Refuses a module that declares what the device lacks, or what we do not enable. */
  void check(SpirvModule module) {
    Refusal.unless(
        module.header().version() <= (isVulkan13 ? 0x10600 : 0x10500),
        "the device lacks SPIR-V " + module.header().versionName().orElse("of this version"));
    for (Instruction capability : module.globals(Op.CAPABILITY)) {
      String name = capability.operand(0).name();
      require(name.isEmpty() ? "capability " + capability.word(0) : name);
    }
    module.globals(Op.EXTENSION).forEach(extension -> require(extension.string()));
    for (Instruction mode : module.globals(Op.EXECUTION_MODE)) {
      // A float control has the name of its capability.
      if (names.contains(mode.operand(1).name())) {
        require(mode.operand(1).name() + mode.word(2));
      }
    }
  }

  /** Refuses a dispatch that passes a limit of the device. */
  void check(Dispatch dispatch, Bindings bindings) {
    long invocations = 1;
    for (int i = 0; i < 3; i++) {
      limit(dispatch.local().get(i), limits.maxComputeWorkGroupSize(i), "work-group size");
      limit(bindings.groups().get(i), limits.maxComputeWorkGroupCount(i), "number of work-groups");
      invocations *= dispatch.local().get(i);
    }
    limit(invocations, limits.maxComputeWorkGroupInvocations(), "work-group size");
    limit(
        bindings.pushConstants().bytes().length,
        limits.maxPushConstantsSize(),
        "size of push constants");
    limit(
        dispatch.arguments().stream()
            .filter(argument -> argument.kind() == Dispatch.Kind.LOCAL)
            .mapToLong(argument -> argument.bytes().length)
            .sum(),
        limits.maxComputeSharedMemorySize(),
        "size of local memory");
    bindings
        .descriptors()
        .forEach(
            (slot, descriptor) -> {
              limit(slot.set() + 1L, limits.maxBoundDescriptorSets(), "number of descriptor sets");
              limit(
                  descriptor.block().bytes().length,
                  descriptor.isUniform()
                      ? limits.maxUniformBufferRange()
                      : limits.maxStorageBufferRange(),
                  "size of a buffer");
            });
    long uniforms =
        bindings.descriptors().values().stream().filter(Bindings.Descriptor::isUniform).count();
    limit(uniforms, limits.maxPerStageDescriptorUniformBuffers(), "number of uniform buffers");
    limit(
        bindings.descriptors().size() - uniforms,
        limits.maxPerStageDescriptorStorageBuffers(),
        "number of storage buffers");
  }

  private void require(String name) {
    Refusal.unless(names.contains(name), name + " is not supported on this device");
  }

  private static void limit(long value, int most, String what) {
    long limit = Integer.toUnsignedLong(most);
    Refusal.unless(
        value <= limit, "the " + what + " is " + value + ", and the device allows " + limit);
  }
}
