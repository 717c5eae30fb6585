package reduce.oracles.device;

import java.util.Locale;

/**
 * A device that a driver offers.
 *
 * @param platform the OpenCL platform's name, or the Vulkan driver's
 * @param version the driver's version
 * @param addressBits the width of a pointer; on Vulkan, the 32 that clspv assumes by default
 */
public record Device(Api api, String platform, String name, String version, int addressBits) {
  /** The interface through which a device is driven. */
  public enum Api {
    OPENCL,
    VULKAN;

    /** Its name as people write it. */
    public String title() {
      return this == OPENCL ? "OpenCL" : "Vulkan";
    }
  }

  /**
   * The driver's name, in one word if its version has one: PoCL for Portable Computing Language.
   */
  public String driver() {
    return platform.contains(" ") && version.matches("\\p{Alpha}\\S* .*")
        ? version.substring(0, version.indexOf(' '))
        : platform;
  }

  /** One line for people. */
  public String describe() {
    return (driver().equals(platform) ? platform + " " : "") + version + ", " + name;
  }

  /** Whether the part is in the platform, the version or the name, ignoring case. */
  public boolean isNamedBy(String part) {
    return (platform + " " + version + ", " + name)
        .toLowerCase(Locale.ROOT)
        .contains(part.toLowerCase(Locale.ROOT));
  }
}
