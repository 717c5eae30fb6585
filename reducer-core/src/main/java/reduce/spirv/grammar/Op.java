package reduce.spirv.grammar;

/** The opcodes that the code names. {@link Grammar} has them all. */
public final class Op {
  public static final int UNDEF = 1;
  public static final int SOURCE = 3;
  public static final int NAME = 5;
  public static final int MEMBER_NAME = 6;
  public static final int STRING = 7;
  public static final int LINE = 8;
  public static final int EXTENSION = 10;
  public static final int EXT_INST_IMPORT = 11;
  public static final int EXT_INST = 12;
  public static final int MEMORY_MODEL = 14;
  public static final int ENTRY_POINT = 15;
  public static final int EXECUTION_MODE = 16;
  public static final int CAPABILITY = 17;
  public static final int TYPE_VOID = 19;
  public static final int TYPE_BOOL = 20;
  public static final int TYPE_INT = 21;
  public static final int TYPE_FLOAT = 22;
  public static final int TYPE_VECTOR = 23;
  public static final int TYPE_MATRIX = 24;
  public static final int TYPE_IMAGE = 25;
  public static final int TYPE_SAMPLER = 26;
  public static final int TYPE_SAMPLED_IMAGE = 27;
  public static final int TYPE_ARRAY = 28;
  public static final int TYPE_RUNTIME_ARRAY = 29;
  public static final int TYPE_STRUCT = 30;
  public static final int TYPE_OPAQUE = 31;
  public static final int TYPE_POINTER = 32;
  public static final int TYPE_FUNCTION = 33;
  public static final int TYPE_FORWARD_POINTER = 39;
  public static final int CONSTANT_TRUE = 41;
  public static final int CONSTANT_FALSE = 42;
  public static final int CONSTANT = 43;
  public static final int CONSTANT_COMPOSITE = 44;
  public static final int CONSTANT_NULL = 46;
  public static final int FUNCTION = 54;
  public static final int FUNCTION_PARAMETER = 55;
  public static final int FUNCTION_END = 56;
  public static final int FUNCTION_CALL = 57;
  public static final int VARIABLE = 59;
  public static final int LOAD = 61;
  public static final int STORE = 62;
  public static final int COPY_MEMORY = 63;
  public static final int COPY_MEMORY_SIZED = 64;
  public static final int ACCESS_CHAIN = 65;
  public static final int IN_BOUNDS_ACCESS_CHAIN = 66;
  public static final int PTR_ACCESS_CHAIN = 67;
  public static final int ARRAY_LENGTH = 68;
  public static final int IN_BOUNDS_PTR_ACCESS_CHAIN = 70;
  public static final int DECORATE = 71;
  public static final int MEMBER_DECORATE = 72;
  public static final int DECORATION_GROUP = 73;
  public static final int GROUP_DECORATE = 74;
  public static final int COMPOSITE_CONSTRUCT = 80;
  public static final int COMPOSITE_EXTRACT = 81;
  public static final int COMPOSITE_INSERT = 82;
  public static final int COPY_OBJECT = 83;
  public static final int CONVERT_PTR_TO_U = 117;
  public static final int CONVERT_U_TO_PTR = 120;
  public static final int PTR_CAST_TO_GENERIC = 121;
  public static final int GENERIC_CAST_TO_PTR = 122;
  public static final int BITCAST = 124;
  public static final int PHI = 245;
  public static final int LOOP_MERGE = 246;
  public static final int SELECTION_MERGE = 247;
  public static final int LABEL = 248;
  public static final int BRANCH = 249;
  public static final int BRANCH_CONDITIONAL = 250;
  public static final int SWITCH = 251;
  public static final int KILL = 252;
  public static final int RETURN = 253;
  public static final int RETURN_VALUE = 254;
  public static final int UNREACHABLE = 255;
  public static final int NO_LINE = 317;
  public static final int EXECUTION_MODE_ID = 331;
  public static final int DECORATE_ID = 332;
  public static final int PTR_EQUAL = 401;
  public static final int PTR_NOT_EQUAL = 402;
  public static final int PTR_DIFF = 403;
  public static final int TERMINATE_INVOCATION = 4416;
  public static final int IGNORE_INTERSECTION_KHR = 4448;
  public static final int TERMINATE_RAY_KHR = 4449;
  public static final int ABORT_KHR = 5121;
  public static final int EMIT_MESH_TASKS_EXT = 5294;
  public static final int DECORATE_STRING = 5632;
  public static final int MEMBER_DECORATE_STRING = 5633;

  private Op() {}

  public static boolean isBranch(int opcode) {
    return opcode == BRANCH || opcode == BRANCH_CONDITIONAL || opcode == SWITCH;
  }

  public static boolean isTerminator(int opcode) {
    return switch (opcode) {
      case RETURN, RETURN_VALUE, UNREACHABLE, KILL, TERMINATE_INVOCATION, ABORT_KHR -> true;
      case IGNORE_INTERSECTION_KHR, TERMINATE_RAY_KHR, EMIT_MESH_TASKS_EXT -> true;
      default -> isBranch(opcode);
    };
  }

  public static boolean isAnnotation(int opcode) {
    return switch (opcode) {
      case NAME, MEMBER_NAME, EXECUTION_MODE, EXECUTION_MODE_ID, TYPE_FORWARD_POINTER -> true;
      case DECORATE, DECORATE_ID, DECORATE_STRING, MEMBER_DECORATE, MEMBER_DECORATE_STRING -> true;
      default -> false;
    };
  }
}
