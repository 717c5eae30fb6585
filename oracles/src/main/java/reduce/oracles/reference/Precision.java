package reduce.oracles.reference;

import java.util.List;

/** How exact an implementation's floats must be. */
public enum Precision {
  /** As the OpenCL specification says. */
  FULL,
  /** As Vulkan promises: builtins are rough, and zeros, infinities and NaNs are not preserved. */
  VULKAN,
  /** The same, and the compiler may reorder arithmetic. */
  FAST;

  public static Precision of(List<String> options, boolean isVulkan) {
    return options.stream()
            .anyMatch(
                flag -> flag.matches("-Ofast|.*(?:fast|unsafe|finite).*math.*|.*no-signed-zeros"))
        ? FAST
        : isVulkan ? VULKAN : FULL;
  }
}
