package reduce.workflow.files;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Words for what went wrong with a file. */
public final class FileErrors {
  private FileErrors() {}

  /** The cause alone. The JDK's commonest exceptions carry nothing but the path. */
  public static String causeOf(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "no such file or directory";
    } else if (error instanceof AccessDeniedException) {
      return "permission denied";
    } else if (error instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    } else if (error instanceof FileSystemException named && named.getReason() != null) {
      return named.getReason();
    }
    return String.valueOf(error.getMessage());
  }

  public static String describe(IOException error) {
    return (error instanceof FileSystemException named ? named.getFile() + ": " : "")
        + causeOf(error);
  }
}
