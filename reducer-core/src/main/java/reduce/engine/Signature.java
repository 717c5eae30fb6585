package reduce.engine;

import java.util.Collections;
import java.util.List;

/**
 * What identifies a failure while its input shrinks.
 *
 * @param tool the program that failed
 * @param kind the shape of the failure, such as {@code assertion}
 * @param detail the part of the output that holds still
 * @param location the place in the tool's source, such as {@code Foo.cpp:88}, or empty
 * @param frames the failing pass and the frames that tell this failure from others like it
 */
public record Signature(
    String tool, String kind, String detail, String location, List<String> frames) {
  /** The kind of a command that outlasts its time limit. */
  public static final String HANG = "hang";

  /** The kind of a crash whose frames are the functions that call each other without end. */
  public static final String STACK_OVERFLOW = "stack overflow";

  /** A signature with no location and no frames. */
  public Signature(String tool, String kind, String detail) {
    this(tool, kind, detail, "", List.of());
  }

  /** Whether the command outlasted its time limit. */
  public boolean isHang() {
    return kind.equals(HANG);
  }

  /** Whether another failure of the same build of the tool is the same bug. */
  public boolean matches(Signature other) {
    return saysTheSame(other)
        && tool.equals(other.tool)
        && location.equals(other.location)
        && agree(frames, other.frames);
  }

  /** Whether a failure of another build, where lines and offsets have moved, is the same bug. */
  public boolean resembles(Signature other) {
    List<String> mine = namedFrames();
    List<String> theirs = other.namedFrames();
    return saysTheSame(other)
        && (location.isEmpty() || other.location.isEmpty() || file().equals(other.file()))
        && (mine.isEmpty() || theirs.isEmpty() || !Collections.disjoint(mine, theirs));
  }

  /** The signature in one line. */
  public String describe() {
    return tool
        + ": "
        + kind
        + (detail.isEmpty() ? "" : ": " + detail)
        + (location.isEmpty() ? "" : " at " + location)
        + (frames.isEmpty() ? "" : " in " + String.join(", ", frames));
  }

  private boolean saysTheSame(Signature other) {
    return kind.equals(other.kind) && detail.equals(other.detail);
  }

  /** A smaller input may take a shorter path through the same endless recursion. */
  private boolean agree(List<String> mine, List<String> theirs) {
    return mine.equals(theirs)
        || (kind.equals(STACK_OVERFLOW) && !Collections.disjoint(mine, theirs));
  }

  private List<String> namedFrames() {
    return frames.stream().filter(frame -> !frame.contains("+0x")).toList();
  }

  private String file() {
    return location.replaceFirst(":\\d+$", "");
  }
}
