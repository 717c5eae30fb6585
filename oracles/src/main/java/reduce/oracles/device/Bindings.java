package reduce.oracles.device;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import reduce.engine.SyntaxException;
import reduce.spirv.binary.Bytes;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/**
 * Lays out a dispatch as the NonSemantic.ClspvReflection instructions of clspv's module ask. A
 * wrong binding would look like a miscompilation, so whatever is not certain is refused.
 */
public final class Bindings {
  /** The contents of a buffer, or of the push constants. */
  public static final class Block {
    private byte[] bytes;

    Block(byte[] bytes) {
      this.bytes = bytes;
    }

    public byte[] bytes() {
      return bytes;
    }

    void put(int offset, byte[] part) {
      bytes = Arrays.copyOf(bytes, Math.max(bytes.length, offset + part.length));
      System.arraycopy(part, 0, bytes, offset, part.length);
    }
  }

  /** The place of a descriptor. */
  public record Slot(int set, int binding) {}

  /** A storage buffer or a uniform buffer. */
  public record Descriptor(Block block, boolean isUniform) {}

  /** A place in a block that must hold the address of another block. */
  record Pointer(Block holder, int offset, Block target) {}

  private final Map<Slot, Descriptor> descriptors = new LinkedHashMap<>();
  final List<Pointer> pointers = new ArrayList<>();
  private final Block pushConstants = new Block(new byte[0]);
  private final Map<Integer, Integer> specConstants = new LinkedHashMap<>();

  /** The blocks of the buffer arguments that the module binds, by their ordinals. */
  private final Map<Integer, Block> buffers = new HashMap<>();

  private final SpirvModule module;
  private final Dispatch dispatch;
  private final Set<String> reflection = new HashSet<>();
  private boolean setsLocalSize;

  private Bindings(SpirvModule module, Dispatch dispatch) {
    this.module = module;
    this.dispatch = dispatch;
  }

  /** The bindings of a module that a device has run, or is about to. */
  public static Bindings of(byte[] code, Dispatch dispatch) {
    try {
      SpirvModule module = Bytes.read(code);
      Refusal.unless(!module.header().isBigEndian(), "big-endian SPIR-V is not supported");
      Bindings bindings = new Bindings(module, dispatch);
      bindings.bindAll();
      return bindings;
    } catch (SyntaxException e) {
      throw new Refusal("the module is not SPIR-V: " + e.getMessage());
    }
  }

  public SpirvModule module() {
    return module;
  }

  /** The names of the instructions that are about the kernel. */
  public Set<String> reflection() {
    return reflection;
  }

  public Map<Slot, Descriptor> descriptors() {
    return descriptors;
  }

  public Block pushConstants() {
    return pushConstants;
  }

  public Map<Integer, Integer> specConstants() {
    return specConstants;
  }

  public Map<Integer, Block> buffers() {
    return buffers;
  }

  public boolean hasPhysicalPointers() {
    return !pointers.isEmpty();
  }

  /** The number of work-groups in each dimension. */
  public List<Integer> groups() {
    return IntStream.range(0, 3)
        .mapToObj(i -> dispatch.global().get(i) / dispatch.local().get(i))
        .toList();
  }

  private void bindAll() {
    for (int i = 0; i < 3; i++) {
      int local = dispatch.local().get(i);
      Refusal.unless(
          local > 0 && dispatch.global().get(i) % local == 0,
          "the local size does not divide the global size");
    }
    List<Instruction> notes =
        module.instructions().stream()
            .filter(
                each ->
                    each.is(Op.EXT_INST)
                        && definition(each.word(0))
                            .string()
                            .startsWith("NonSemantic.ClspvReflection."))
            .toList();
    Map<Integer, Instruction> otherKernels = new HashMap<>();
    notes.stream()
        .filter(each -> name(each).equals("Kernel"))
        .forEach(each -> otherKernels.put(each.result(), each));
    Instruction kernel =
        otherKernels.values().stream()
            .filter(each -> text(each, 1).equals(dispatch.kernel()))
            .findFirst()
            .orElseThrow(
                () -> new Refusal("clspv's reflection has no kernel " + dispatch.kernel()));
    otherKernels.remove(kernel.result());
    // Older versions of clspv do not count the arguments.
    if (kernel.operands().size() > 4) {
      Refusal.unless(
          number(kernel, 2) == dispatch.arguments().size(),
          "the kernel takes " + number(kernel, 2) + " arguments");
    }
    notes.stream().filter(each -> !otherKernels.containsKey(each.word(2))).forEach(this::bind);
    Refusal.unless(
        setsLocalSize || hasLocalSize(kernel.word(2)), "the module fixes another work-group size");
  }

  private boolean hasLocalSize(int function) {
    return module.globals(Op.EXECUTION_MODE).stream()
        .filter(mode -> mode.word(0) == function && mode.operand(1).name().equals("LocalSize"))
        .anyMatch(
            mode -> List.of(mode.word(2), mode.word(3), mode.word(4)).equals(dispatch.local()));
  }

  private void bind(Instruction note) {
    reflection.add(name(note));
    switch (name(note)) {
      case "Kernel", "ArgumentInfo", "PrintfInfo", "WorkgroupVariableSize" -> {}
      case "ArgumentStorageBuffer" -> describe(note, 2, buffer(note), false);
      case "ArgumentUniform" -> describe(note, 2, buffer(note), true);
      case "ArgumentPodStorageBuffer" -> putValue(note, 4, cluster(note, false));
      case "ArgumentPodUniform" -> putValue(note, 4, cluster(note, true));
      case "ArgumentPodPushConstant" -> putValue(note, 2, pushConstants);
      case "ArgumentPointerUniform" -> putBufferAddress(note, 4, cluster(note, true));
      case "ArgumentPointerPushConstant" -> putBufferAddress(note, 2, pushConstants);
      case "ArgumentWorkgroup" -> sizeLocalArray(note);
      case "ConstantDataStorageBuffer", "ProgramScopeVariablesStorageBuffer" ->
          describe(note, 0, data(note), false);
      case "ConstantDataUniform" -> describe(note, 0, data(note), true);
      case "ConstantDataPointerPushConstant", "ProgramScopeVariablePointerPushConstant" ->
          pointers.add(
              new Pointer(pushConstants, reserveAddress(note, 0, pushConstants), data(note)));
      case "SpecConstantWorkgroupSize" -> {
        specialise(note, dispatch.local());
        setsLocalSize = true;
      }
      case "SpecConstantGlobalOffset" -> specialise(note, List.of(0, 0, 0));
      case "SpecConstantWorkDim" -> specialise(note, List.of(3));
      case "PushConstantGlobalOffset",
          "PushConstantRegionOffset",
          "PushConstantRegionGroupOffset" ->
          push(note, List.of(0, 0, 0));
      case "PushConstantEnqueuedLocalSize" -> push(note, dispatch.local());
      case "PushConstantGlobalSize" -> push(note, dispatch.global());
      case "PushConstantNumWorkgroups" -> push(note, groups());
      case "PropertyRequiredWorkgroupSize" ->
          Refusal.unless(
              List.of(number(note, 1), number(note, 2), number(note, 3)).equals(dispatch.local()),
              "the kernel requires another work-group size");
      default -> throw new Refusal("clspv's " + name(note) + " is not supported");
    }
  }

  private void describe(Instruction note, int at, Block block, boolean isUniform) {
    Refusal.unless(
        descriptors.put(slot(note, at), new Descriptor(block, isUniform)) == null,
        "two resources have the same binding");
  }

  /** The buffer that several plain arguments may share. */
  private Block cluster(Instruction note, boolean isUniform) {
    Descriptor cluster =
        descriptors.computeIfAbsent(
            slot(note, 2), slot -> new Descriptor(new Block(new byte[0]), isUniform));
    Refusal.unless(
        cluster.isUniform() == isUniform && !buffers.containsValue(cluster.block()),
        "two resources have the same binding");
    return cluster.block();
  }

  private Block buffer(Instruction note) {
    byte[] bytes = argument(note, Dispatch.Kind.BUFFER);
    Refusal.unless(bytes.length > 0, "a descriptor cannot hold a null pointer");
    return buffers.computeIfAbsent(number(note, 1), ordinal -> new Block(bytes));
  }

  private Block data(Instruction note) {
    return new Block(HexFormat.of().parseHex(text(note, 2)));
  }

  private void putValue(Instruction note, int at, Block block) {
    byte[] value = argument(note, Dispatch.Kind.VALUE);
    int size = number(note, at + 1);
    // The host pads a vector of three elements to four.
    Refusal.unless(
        size == value.length || 4 * size == 3 * value.length,
        "argument " + number(note, 1) + " must have " + size + " bytes");
    block.put(number(note, at), Arrays.copyOf(value, size));
  }

  private void putBufferAddress(Instruction note, int at, Block holder) {
    int offset = reserveAddress(note, at, holder);
    if (argument(note, Dispatch.Kind.BUFFER).length > 0) {
      pointers.add(new Pointer(holder, offset, buffer(note)));
    }
  }

  private int reserveAddress(Instruction note, int at, Block holder) {
    Refusal.unless(number(note, at + 1) == Long.BYTES, "a physical pointer must have 64 bits");
    holder.put(number(note, at), new byte[Long.BYTES]);
    return number(note, at);
  }

  private void sizeLocalArray(Instruction note) {
    int bytes = argument(note, Dispatch.Kind.LOCAL).length;
    int element = number(note, 3);
    Refusal.unless(bytes > 0 && element > 0, "local argument " + number(note, 1) + " is empty");
    specConstants.put(number(note, 2), (bytes + element - 1) / element);
  }

  private void specialise(Instruction note, List<Integer> values) {
    for (int i = 0; i < values.size(); i++) {
      specConstants.put(number(note, i), values.get(i));
    }
  }

  private void push(Instruction note, List<Integer> values) {
    ByteBuffer words = ByteBuffer.allocate(3 * Integer.BYTES).order(ByteOrder.nativeOrder());
    Refusal.unless(number(note, 1) == words.capacity(), name(note) + " is not three words");
    values.forEach(words::putInt);
    pushConstants.put(number(note, 0), words.array());
  }

  private byte[] argument(Instruction note, Dispatch.Kind kind) {
    int ordinal = number(note, 1);
    List<Dispatch.Argument> arguments = dispatch.arguments();
    Refusal.unless(
        ordinal < arguments.size() && arguments.get(ordinal).kind() == kind,
        "argument " + ordinal + " does not fit its parameter");
    return arguments.get(ordinal).bytes();
  }

  private Slot slot(Instruction note, int at) {
    return new Slot(number(note, at), number(note, at + 1));
  }

  private static String name(Instruction note) {
    String name = note.operand(1).name();
    return name.isEmpty() ? "reflection instruction " + note.word(1) : name;
  }

  /** The value of an operand, counted from the first after the set and the instruction. */
  private int number(Instruction note, int at) {
    Instruction constant = definition(note.word(2 + at));
    Refusal.unless(
        constant.is(Op.CONSTANT) || constant.is(Op.CONSTANT_NULL),
        name(note) + " has an operand that is no constant");
    return constant.word(0);
  }

  private String text(Instruction note, int at) {
    return definition(note.word(2 + at)).string();
  }

  private Instruction definition(int id) {
    return module
        .definition(id)
        .orElseThrow(() -> new Refusal("the module does not define %" + id));
  }
}
