package reduce.oracles.llvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Does the work of llvm-as, over and over, through the C API of a libLLVM. It is a process of its
 * own because LLVM may abort.
 *
 * <p>It says {@link #READY} once it has assembled a first module. Then for each line of standard
 * input it assembles {@link #TEXT} into {@link #BITCODE}, and ends what LLVM prints on standard
 * error with a line {@link #DONE} or {@link #FAILED}.
 */
final class AssemblerServer {
  static final String TEXT = "module.ll";
  static final String BITCODE = "module.bc";
  static final String READY = "reduce: ready";
  static final String DONE = "reduce: done";
  static final String FAILED = "reduce: failed";

  private static final int RETURN_STATUS = 2;

  private final NativeLibrary llvm;

  private AssemblerServer(NativeLibrary llvm) {
    this.llvm = llvm;
  }

  /** Serves with the library that the argument names, until standard input ends. */
  public static void main(String[] arguments) throws IOException {
    AssemblerServer server = new AssemblerServer(NativeLibrary.getInstance(arguments[0]));
    if (server.assemble("; nothing".getBytes(UTF_8))) {
      System.err.println(READY);
    }
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (requests.readLine() != null) {
      boolean done = server.assemble(Files.readAllBytes(Path.of(TEXT)));
      System.err.println();
      System.err.println(done ? DONE : FAILED);
    }
  }

  private boolean assemble(byte[] text) {
    Pointer context = function("LLVMContextCreate").invokePointer(with());
    Pointer buffer =
        function("LLVMCreateMemoryBufferWithMemoryRangeCopy")
            .invokePointer(with(text, (long) text.length, "<stdin>"));
    PointerByReference module = new PointerByReference();
    PointerByReference message = new PointerByReference();
    boolean done =
        succeeds("LLVMParseIRInContext", context, buffer, module, message)
            && succeeds("LLVMVerifyModule", module.getValue(), RETURN_STATUS, message)
            && succeeds("LLVMWriteBitcodeToFile", module.getValue(), BITCODE);
    if (message.getValue() != null) {
      System.err.print(message.getValue().getString(0));
      function("LLVMDisposeMessage").invokeVoid(with(message.getValue()));
    }
    function("LLVMContextDispose").invokeVoid(with(context));
    return done;
  }

  private boolean succeeds(String name, Object... arguments) {
    return function(name).invokeInt(arguments) == 0;
  }

  private Function function(String name) {
    return llvm.getFunction(name);
  }

  private static Object[] with(Object... arguments) {
    return arguments;
  }
}
