package reduce.oracles.compare;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.LaunchComment;
import reduce.oracles.ByteText;
import reduce.oracles.compare.Expectation.Element;
import reduce.oracles.device.Device;
import reduce.oracles.device.Dispatch;
import reduce.oracles.reference.NoComparison;

/**
 * A wrong result that a comparison has found.
 *
 * @param actual the bytes of every argument after the suspect has run
 */
record WrongResult(
    Experiment experiment, Suspect suspect, Expectation expected, List<byte[]> actual) {
  StageFiles files() {
    return experiment.files();
  }

  Launch launch() {
    return experiment.launch();
  }

  Dispatch dispatch() {
    return experiment.dispatch();
  }

  /** Writes the values, and a test if the maintainers' runner can express the launch. */
  void writeFiles() throws IOException, NoComparison {
    String values =
        expected.elements().stream()
            .map(each -> ComparisonText.row(each, actual))
            .collect(joining());
    files().write(ComparisonFiles.VALUES, ByteText.of(values));
    String source = LaunchComment.sourceOf(files().text());
    boolean isVulkan = suspect.device().api() == Device.Api.VULKAN;
    Optional<String> test =
        isVulkan ? new AmberScript(this, source).text() : new PiglitTest(this, source).text();
    String name =
        isVulkan
            ? ComparisonFiles.AMBER
            : files().stage().module().isPresent()
                ? ComparisonFiles.PIGLIT_OF_MODULE
                : ComparisonFiles.PIGLIT_OF_SOURCE;
    if (test.isPresent()) {
      files().write(name, ByteText.of(test.get()));
    }
  }

  List<Element> elementsOf(int argument) {
    return expected.elements().stream().filter(each -> each.argument() == argument).toList();
  }

  boolean isWrong(Element element) {
    return element.distanceTo(element.in(actual)) > element.tolerance();
  }
}
