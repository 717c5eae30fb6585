package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import reduce.oracles.host.Host;
import reduce.oracles.judge.Trial;
import reduce.oracles.process.Call;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.spirv.SpirvFiles;

/** Checks the SPIR-V that a tool has written with no complaint. */
public record OutputValidation(Host host) {
  /** How many of a file's first bytes tell whether it is SPIR-V. */
  public static final int HEAD_BYTES = 20;

  public static boolean appliesTo(byte[] head) {
    return SpirvFiles.isBinary(head);
  }

  /** The stage that validates a file which another stage writes; empty with no validator. */
  public Optional<Stage> behind(Stage writer, String file) {
    return SpirvVal.newest(host.builds())
        .map(
            validator ->
                Stage.of(List.of(validator))
                    .plus(host.toolOf(writer).validatorFlags(writer.arguments()))
                    .plus(List.of(file)));
  }

  /** Whether the validator finds fault with a module. One that is too old to read it does not. */
  public boolean refuses(Stage writer, byte[] module) throws InterruptedException {
    Stage validator = behind(writer, Command.INPUT).orElseThrow();
    TestCase testCase = TestCase.of(new Command(List.of(validator)), "module.spv", module);
    Run run = host.runner().run(Call.of(testCase, Limits.NONE));
    return new Trial(testCase, run, host.toolOf(validator), run.output()).showsBug();
  }

  public boolean isPossible() {
    return SpirvVal.newest(host.builds()).isPresent();
  }
}
