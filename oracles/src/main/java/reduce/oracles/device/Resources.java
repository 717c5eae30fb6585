package reduce.oracles.device;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** The native memory and the driver's objects of one job. They are released in reverse order. */
final class Resources implements AutoCloseable {
  final MemoryStack stack = MemoryStack.stackPush();

  private final Deque<Runnable> releases = new ArrayDeque<>();

  long own(long handle, LongConsumer release) {
    releases.push(() -> release.accept(handle));
    return handle;
  }

  /** Zeroed native memory, with one more zero after its end, so that it can hold a C string. */
  ByteBuffer allocate(int size) {
    ByteBuffer buffer = MemoryUtil.memCalloc(size + 1);
    own(MemoryUtil.memAddress(buffer), MemoryUtil::nmemFree);
    return buffer.limit(size);
  }

  ByteBuffer copy(byte[] bytes) {
    return allocate(bytes.length).put(0, bytes);
  }

  @Override
  public void close() {
    releases.forEach(Runnable::run);
    stack.close();
  }
}
