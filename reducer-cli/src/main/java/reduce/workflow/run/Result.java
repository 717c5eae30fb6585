package reduce.workflow.run;

import java.util.List;
import java.util.Optional;
import reduce.command.Command;
import reduce.engine.Signature;

/**
 * A reduced input, and the command that fails on it.
 *
 * @param suffix that of the text's file, with its dot
 * @param bitcode for IR, if an llvm-as was found
 * @param readsBitcode whether {@code @@} is to be the bitcode, and not the text
 * @param output what the failing stage prints, trimmed
 * @param litSteps the bodies of a regression test's {@code RUN:} lines
 */
public record Result(
    String suffix,
    String text,
    Optional<byte[]> bitcode,
    boolean readsBitcode,
    Command command,
    Signature signature,
    String output,
    Sizes before,
    Sizes after,
    List<String> litSteps) {}
