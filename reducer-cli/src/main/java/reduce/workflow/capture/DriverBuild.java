package reduce.workflow.capture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.kernel.RecordedLaunch;
import reduce.oracles.process.OpenClLayer;
import reduce.shell.Command;
import reduce.shell.Mention;
import reduce.shell.Stage;
import reduce.workflow.stored.CallFile;

/**
 * A source that a program has had a driver build for one device. Equal builds give equal kernels.
 *
 * @param device the word by which a command names the device
 * @param source one byte in each char
 * @param headers the copy of each, by its path
 */
record DriverBuild(
    String device, Path directory, String source, List<String> options, Map<Path, Path> headers) {
  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|\\S)++");

  /** The build for each device, by the device's handle. */
  static Map<Long, DriverBuild> of(OpenClLayer.Build build, FileCopies copies) throws IOException {
    Path directory = Path.of("/").resolve(build.directory());
    List<String> options = wordsOf(build.options());
    if (!build.parts().isEmpty()) {
      options.add(0, "-I.");
    }
    Map<Path, Path> headers = Headers.of(build, directory, options, copies);
    List<String> relocated = options.stream().map(word -> relocated(word, headers)).toList();
    Map<Long, DriverBuild> builds = new LinkedHashMap<>();
    for (OpenClLayer.Target device : build.devices()) {
      builds.put(
          device.handle(),
          new DriverBuild(nameOf(device), directory, build.source(), relocated, headers));
    }
    return builds;
  }

  /** Drivers take double quotes around a path. In a macro's value they may make a string. */
  private static List<String> wordsOf(String options) {
    List<String> words = new ArrayList<>();
    WORD.matcher(options.replaceAll("(?<!\\S)(-[DUI])\\s+", "$1"))
        .results()
        .map(word -> word.group().startsWith("-D") ? word.group() : word.group().replace("\"", ""))
        .forEach(words::add);
    return words;
  }

  private static String relocated(String option, Map<Path, Path> headers) {
    Mention word = Mention.of(option);
    boolean isCopied =
        word.path().startsWith("/")
            && headers.keySet().stream().anyMatch(header -> header.startsWith(word.path()));
    return isCopied ? word.flag() + CallFile.COPIES + word.path() : option;
  }

  /** Reports publish the word, so it says no more of this machine than it must. */
  private static String nameOf(OpenClLayer.Target device) {
    if (device.siblings() > 1) {
      return device.name().strip();
    }
    return device.version().contains("PoCL") ? "PoCL" : device.platform().strip();
  }

  /** The test case that compares a launch, or that only compiles if there is none. */
  DriverCall asCall(String stem, Optional<RecordedLaunch> launch, FileCopies copies)
      throws IOException {
    String free = stem;
    List<Path> taken = headers.keySet().stream().map(Path::normalize).toList();
    while (taken.contains(directory.resolve(free + ".cl"))) {
      free = "_" + free;
    }
    Path input = directory.resolve(free + ".cl");
    Map<Path, Path> files = new LinkedHashMap<>(headers);
    files.put(input, copies.ofText(source));
    if (launch.isPresent()) {
      String text = launch.get().simFile(free + ".cl");
      files.put(directory.resolve(free + ".sim"), copies.ofText(text));
    }
    Stage stage =
        launch.isPresent()
            ? DeviceStage.comparing(device, options)
            : DeviceStage.compiling(device, options);
    return new DriverCall(stem + ".cl", input, new Command(List.of(stage)), files);
  }
}
