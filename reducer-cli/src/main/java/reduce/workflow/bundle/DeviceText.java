package reduce.workflow.bundle;

import java.util.List;
import java.util.Set;
import reduce.oracles.compare.ComparisonFiles;
import reduce.oracles.kernel.DeviceStage;
import reduce.workflow.prose.MarkdownText;

/** What a bug report says of a command that ends on a device. */
final class DeviceText {
  static final String DRIVER_MAY_BE_AT_FAULT =
      "The output was run on that one driver, so the fault may also be in the driver.";

  private DeviceText() {}

  static String howItIsBuilt(DeviceStage stage) {
    if (stage.module().isPresent()) {
      return "Command, whose output " + MarkdownText.span(stage.module().get()) + " is run:";
    }
    return "The OpenCL driver builds it from the source, with "
        + (stage.options().isEmpty()
            ? "no options."
            : MarkdownText.span(String.join(" ", stage.options())) + ".");
  }

  static String filesAmong(Set<String> files) {
    StringBuilder text = new StringBuilder("`repro.zip` has the files.");
    if (files.contains(ComparisonFiles.AMBER)) {
      text.append(" `" + ComparisonFiles.AMBER + "` is a test for Amber.");
    }
    for (String test :
        List.of(ComparisonFiles.PIGLIT_OF_SOURCE, ComparisonFiles.PIGLIT_OF_MODULE)) {
      if (files.contains(test)) {
        text.append(" `" + test + "` is a test for piglit's `cl-program-tester`.");
      }
    }
    return text + " `repro.sh` runs the kernel too, but needs the test-case reducer `reduce`.";
  }
}
