package reduce.workflow.kinds.spirv;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.engine.SyntaxException;
import reduce.oracles.host.Host;
import reduce.oracles.process.Call;
import reduce.oracles.process.Forking;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.spirv.SpirvFiles;

/** The installed builds of spirv-val. */
record Validators(Host host, Forking forking) {
  private static final String MODULE = "module.spv";
  private static final Pattern NEEDS_LATER_VERSION =
      Pattern.compile("SPIR-V (?:version )?1\\.\\d|these extensions|interfaces must be");
  private static final int LAST_MINOR_VERSION = 6;

  Validators(Host host) {
    this(host, Forking.ofHelper());
  }

  private List<Path> newestFirst() {
    return host.builds().newestFirst("spirv-val");
  }

  boolean areMissing() {
    return newestFirst().isEmpty();
  }

  /** The strictest validation that passes a module. */
  Optional<Command> passing(byte[] binary, List<String> targets) throws InterruptedException {
    for (String target : targets) {
      for (Path validator : newestFirst()) {
        Command validation = validation(validator, target);
        if (run(validation, binary).succeeded()) {
          return Optional.of(validation);
        }
      }
    }
    return Optional.empty();
  }

  /** Assembly that states no version gets the first that is enough, since later ones ask more. */
  String withVersion(String text) throws InterruptedException {
    if (areMissing() || SpirvFiles.version(text).isPresent()) {
      return text;
    }
    for (int minor = 0; minor <= LAST_MINOR_VERSION; minor++) {
      String stated = Targets.stating("1." + minor, text);
      try {
        Command validation = validation(newestFirst().get(0), Targets.universal(stated));
        String output = run(validation, SpirvFiles.assemble(stated)).output();
        if (!NEEDS_LATER_VERSION.matcher(output).find()) {
          return stated;
        }
      } catch (SyntaxException notAssembly) {
        break;
      }
    }
    return text;
  }

  Run run(Command validation, byte[] binary) throws InterruptedException {
    return host.runner()
        .run(Call.of(TestCase.of(validation, MODULE, binary), Limits.NONE).with(forking));
  }

  private static Command validation(Path validator, String target) {
    return Command.of(List.of(validator.toString(), "--target-env", target, Command.INPUT));
  }
}
