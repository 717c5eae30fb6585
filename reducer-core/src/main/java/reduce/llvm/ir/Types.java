package reduce.llvm.ir;

/** The types that the model refers to by name. */
public final class Types {
  public static final Type VOID = new Type.Scalar("void");
  public static final Type LABEL = new Type.Scalar("label");
  public static final Type METADATA = new Type.Scalar("metadata");
  public static final Type TOKEN = new Type.Scalar("token");
  public static final Type INT = new Type.Scalar("i32");

  private Types() {}
}
