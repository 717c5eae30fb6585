package reduce.workflow.bundle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.oracles.Refusal;
import reduce.workflow.run.Listener;
import reduce.workflow.run.Reduction;

/** Picks the folder for a reduction, and never one that holds anything else. */
public final class BundleFolder {
  private BundleFolder() {}

  /**
   * The folder where this reduction stopped, or else the first free one of a.repro, a.repro.2...
   */
  public static Path firstFor(Reduction reduction, String stem, Listener listener)
      throws IOException {
    for (int number = 1; ; number++) {
      Path folder = Path.of(stem + ".repro" + (number == 1 ? "" : "." + number));
      Optional<String> obstacle = obstacle(reduction, folder);
      if (obstacle.isEmpty()) {
        return folder;
      }
      listener.note(folder + "/ " + obstacle.get() + ", and is left alone");
    }
  }

  /** The folder that the user chose, unless it is taken. */
  public static Path chosen(Reduction reduction, Path folder) throws IOException {
    Optional<String> obstacle = obstacle(reduction, folder);
    if (obstacle.isPresent()) {
      throw Refusal.badInput(
          folder + " " + obstacle.get() + "; give another --out-dir, or remove it");
    }
    return folder;
  }

  private static Optional<String> obstacle(Reduction reduction, Path folder) throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(folder)) {
      return Optional.of("is not a folder");
    }
    return switch (reduction.standingIn(folder)) {
      case RESUMABLE -> Optional.empty();
      case BUSY -> Optional.of("is in use by another run");
      case ANOTHER_REDUCTION ->
          Optional.of("holds the reduction of another input, command or tool");
      case UNCLAIMED -> hasFiles(folder) ? Optional.of("holds other files") : Optional.empty();
    };
  }

  private static boolean hasFiles(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return false;
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.findAny().isPresent();
    }
  }
}
