package reduce.llvm.ir;

/**
 * The habits of the input that new text must follow, for its LLVM to read the result.
 *
 * @param typedPointers pointers are {@code T*}, not {@code ptr}
 * @param silentNumbers unnamed blocks and parameters go without their numbers, as before LLVM 9
 */
public record Dialect(boolean typedPointers, boolean silentNumbers) {
  public Type pointerTo(Type pointee, String space) {
    return new Type.Pointer(typedPointers ? pointee : null, space);
  }
}
