package reduce.oracles.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * The messages between a worker and its parent. The worker first sends its devices. It answers each
 * job twice: when the device is ready, and with the outcome.
 *
 * <p>Java's serialisation would be shorter, but it slows a worker's start.
 */
final class Wire {
  private interface Reader<T> {
    T read() throws IOException;
  }

  private interface Writer<T> {
    void write(T value) throws IOException;
  }

  private final DataInputStream in;
  private final DataOutputStream out;

  Wire(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = new DataOutputStream(new BufferedOutputStream(out));
  }

  void writeDevices(List<Device> devices) throws IOException {
    writeList(devices, this::writeDevice);
    out.flush();
  }

  List<Device> readDevices() throws IOException {
    return readList(this::readDevice);
  }

  void write(Job job) throws IOException {
    writeDevice(job.device());
    out.writeUTF(job.program().form().name());
    writeBytes(job.program().code());
    writeList(job.program().options(), this::writeText);
    writeList(job.dispatch().stream().toList(), this::writeDispatch);
    out.flush();
  }

  Job readJob() throws IOException {
    return new Job(
        readDevice(),
        new Program(Program.Form.valueOf(in.readUTF()), readBytes(), readList(this::readText)),
        readList(this::readDispatch).stream().findFirst());
  }

  void writeStarted() throws IOException {
    out.writeBoolean(true);
    out.flush();
  }

  boolean readStarted() throws IOException {
    return in.readBoolean();
  }

  void writeDone(List<byte[]> arguments) throws IOException {
    out.writeBoolean(true);
    writeList(arguments, this::writeBytes);
    out.flush();
  }

  void writeRefused(String message) throws IOException {
    out.writeBoolean(false);
    writeText(message);
    out.flush();
  }

  Outcome readOutcome() throws IOException {
    return in.readBoolean()
        ? new Outcome.Done(readList(this::readBytes))
        : new Outcome.Refused(readText());
  }

  private void writeDevice(Device device) throws IOException {
    writeList(
        List.of(device.api().name(), device.platform(), device.name(), device.version()),
        this::writeText);
    out.writeInt(device.addressBits());
  }

  private Device readDevice() throws IOException {
    List<String> texts = readList(this::readText);
    return new Device(
        Device.Api.valueOf(texts.get(0)), texts.get(1), texts.get(2), texts.get(3), in.readInt());
  }

  private void writeDispatch(Dispatch dispatch) throws IOException {
    writeText(dispatch.kernel());
    writeList(dispatch.global(), out::writeInt);
    writeList(dispatch.local(), out::writeInt);
    writeList(
        dispatch.arguments(),
        argument -> {
          out.writeUTF(argument.kind().name());
          writeBytes(argument.bytes());
        });
  }

  private Dispatch readDispatch() throws IOException {
    return new Dispatch(
        readText(),
        readList(in::readInt),
        readList(in::readInt),
        readList(() -> new Dispatch.Argument(Dispatch.Kind.valueOf(in.readUTF()), readBytes())));
  }

  private <T> void writeList(List<T> values, Writer<T> writer) throws IOException {
    out.writeInt(values.size());
    for (T value : values) {
      writer.write(value);
    }
  }

  private <T> List<T> readList(Reader<T> reader) throws IOException {
    List<T> values = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.add(reader.read());
    }
    return List.copyOf(values);
  }

  private void writeText(String text) throws IOException {
    writeBytes(text.getBytes(UTF_8));
  }

  private String readText() throws IOException {
    return new String(readBytes(), UTF_8);
  }

  private void writeBytes(byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private byte[] readBytes() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
