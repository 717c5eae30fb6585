package reduce.oracles.kernel;

import static java.util.function.Predicate.not;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.oracles.UserError;
import reduce.oracles.process.Programs;
import reduce.oracles.spi.Tool;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * The last stage of a command that ends on a device: {@code reduce compare} or {@code reduce
 * compile}. A bundle's script runs it as a program, and a reduction serves it itself.
 *
 * @param compares whether the kernel is run and compared with the reference, and not only built
 * @param device a part of the device's name, or {@link #ANY_DEVICE}
 * @param module what the earlier stages have made of the source; empty if the driver compiles that
 * @param launch the file that the user has named
 * @param options the build options
 */
public record DeviceStage(
    boolean compares,
    String device,
    String source,
    Optional<String> module,
    Optional<String> launch,
    List<String> options) {
  public static final String ANY_DEVICE = "any";

  private static final String COMPARE = "compare";
  private static final String COMPILE = "compile";
  private static final String LAUNCH = "--launch=";

  /** The flags of a compiler that change what a source means, or how exact its floats must be. */
  private static final Pattern MEANINGFUL =
      Pattern.compile(
          "-[DUI].+|--?(?:cl-)?std=.+|--?cl-.*(?:math|precision).*|-Ofast|-f.*math.*|-.*no-signed-zeros");

  /** Has a device's driver compile the input, and compares what that computes. */
  public static Stage comparing(String device, List<String> options) {
    return new DeviceStage(true, device, Command.INPUT, Optional.empty(), Optional.empty(), options)
        .stage();
  }

  /** Only has the driver compile the input. */
  public static Stage compiling(String device, List<String> options) {
    return new DeviceStage(
            false, device, Command.INPUT, Optional.empty(), Optional.empty(), options)
        .stage();
  }

  public static Optional<DeviceStage> of(Stage stage) {
    List<String> words = stage.words();
    if (words.size() < 4
        || !new File(stage.program()).getName().equals(Programs.OWN)
        || !List.of(COMPARE, COMPILE).contains(words.get(1))) {
      return Optional.empty();
    }
    List<String> rest = words.subList(4, words.size());
    Optional<String> module =
        rest.stream().limit(1).filter(word -> !word.startsWith("-")).findAny();
    return Optional.of(
        new DeviceStage(
            words.get(1).equals(COMPARE),
            words.get(2),
            words.get(3),
            module,
            rest.stream()
                .filter(word -> word.startsWith(LAUNCH))
                .map(word -> word.substring(LAUNCH.length()))
                .reduce((earlier, later) -> later),
            joined(
                rest.stream()
                    .skip(module.isPresent() ? 1 : 0)
                    .filter(not(word -> word.startsWith(LAUNCH)))
                    .toList())));
  }

  /** The stage that ends a command, if that is one which compares. */
  public static Optional<DeviceStage> comparisonIn(Command command) {
    return endOf(command).filter(DeviceStage::compares);
  }

  public static Optional<DeviceStage> endOf(Command command) {
    return of(command.stages().get(command.stages().size() - 1));
  }

  /** A command without such a stage at its end; empty if that is all of it. */
  public static Optional<Command> compilerOf(Command command) {
    int last = command.stages().size() - 1;
    return of(command.stages().get(last)).isEmpty()
        ? Optional.of(command)
        : Optional.of(command).filter(any -> last > 0).map(whole -> whole.slice(0, last));
  }

  /** The stages that compile: those before such a stage, or else that stage with its driver. */
  public static Command compilerOrDriverOf(Command command) {
    return compilerOf(command).orElse(command);
  }

  /**
   * A command that compares what a compiler's last output computes.
   *
   * @throws UserError if it names no output
   */
  public static Command after(Command compiler, String device) {
    if (comparisonIn(compiler).isPresent()) {
      return compiler;
    }
    List<String> outputs =
        compiler.stages().stream().flatMap(stage -> stage.outputs().stream()).toList();
    if (outputs.isEmpty() || List.of("-", "/dev/null").contains(outputs.get(outputs.size() - 1))) {
      throw UserError.badInput(
          "the command's last output is what runs, so it must name a file, as with -o out.spv:\n  "
              + compiler);
    }
    Optional<String> module = Optional.of(outputs.get(outputs.size() - 1));
    Stage last =
        new DeviceStage(true, device, Command.INPUT, module, Optional.empty(), List.of()).stage();
    return new Command(Stream.concat(compiler.stages().stream(), Stream.of(last)).toList());
  }

  /** The command with another launch file, or with none, if it compares. */
  public static Command withLaunch(Command command, Optional<String> file) {
    return comparisonIn(command)
        .map(old -> new DeviceStage(true, old.device, old.source, old.module, file, old.options))
        .map(changed -> changed.ending(command))
        .orElse(command);
  }

  /**
   * The command with the compiler's own options in its comparison. They are copied for each run, so
   * that no edit of the command can make the two read the source in different ways.
   */
  public static Command withCompilersOptions(Command command) {
    DeviceStage old = comparisonIn(command).orElse(null);
    if (old == null || command.stages().size() == 1) {
      return command;
    }
    List<String> options =
        joined(command.readingStage().arguments()).stream()
            .filter(MEANINGFUL.asMatchPredicate())
            .toList();
    return new DeviceStage(true, old.device, old.source, old.module, old.launch, options)
        .ending(command);
  }

  /** The words of some options, with each macro or directory in the word of its option. */
  public static List<String> joined(List<String> words) {
    List<String> options = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      boolean isSplit = words.get(at).matches("-[DUI]|--?cl-std") && at + 1 < words.size();
      String joint = words.get(at).length() > 2 ? "=" : "";
      options.add(isSplit ? words.get(at) + joint + words.get(++at) : words.get(at));
    }
    return options;
  }

  /** The command on another device, if it ends on one. */
  public static Command withDevice(Command command, String name) {
    return endOf(command)
        .map(
            old ->
                new DeviceStage(
                    old.compares, name, old.source, old.module, old.launch, old.options))
        .map(changed -> changed.ending(command))
        .orElse(command);
  }

  /** The tool that fails when this stage does. */
  public Tool driver() {
    return new DriverTool(device.equals(ANY_DEVICE) ? "device" : device);
  }

  private Command ending(Command command) {
    int last = command.stages().size() - 1;
    Stage old = command.stages().get(last);
    return command.with(last, old.withWords(stage().words()).withProgram(old.program()));
  }

  private Stage stage() {
    return Stage.of(
        Stream.of(
                Stream.of(Programs.OWN, compares ? COMPARE : COMPILE, device, source),
                module.stream(),
                launch.map(file -> LAUNCH + file).stream(),
                options.stream())
            .flatMap(words -> words)
            .toList());
  }
}
