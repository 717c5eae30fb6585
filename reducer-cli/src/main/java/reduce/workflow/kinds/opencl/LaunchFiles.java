package reduce.workflow.kinds.opencl;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import reduce.engine.SyntaxException;
import reduce.opencl.launch.Argument;
import reduce.opencl.launch.Argument.Role;
import reduce.opencl.launch.Launch;
import reduce.opencl.launch.LaunchComment;
import reduce.opencl.launch.ScalarType;
import reduce.opencl.launch.SimFile;
import reduce.oracles.ByteText;
import reduce.oracles.UserError;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.Limits;
import reduce.oracles.process.TestCase;
import reduce.oracles.reference.Kernel;
import reduce.oracles.reference.Layout;
import reduce.oracles.reference.ReferenceTools;
import reduce.oracles.reference.Variant;
import reduce.shell.Command;
import reduce.workflow.files.FileErrors;
import reduce.workflow.files.FileNames;
import reduce.workflow.intake.TextCleaner;
import reduce.workflow.kinds.TestSetup;

/** Gives a source the launch that the user has for it, or else some that are made up. */
record LaunchFiles(TestSetup setup, Command command) {
  /** A launch within the limits takes less, even in its longest spelling. */
  private static final long LARGEST_FILE = 16L * Launch.MOST_BYTES;

  /** The source with each launch that is worth trying. */
  List<String> texts() throws InterruptedException {
    String text = setup.input().text();
    DeviceStage stage =
        DeviceStage.comparisonIn(DeviceStage.withCompilersOptions(command)).orElseThrow();
    if (stage.launch().isEmpty() && LaunchComment.isIn(text)) {
      return List.of(text);
    }
    List<Kernel> kernels = kernels(stage).orElse(null);
    if (kernels == null) {
      // The comparison says why clang refuses the source, before it needs a launch.
      return List.of(text);
    } else if (kernels.isEmpty()) {
      throw UserError.badInput(setup.input().name() + " has no kernel to run");
    }
    if (stage.launch().isPresent()) {
      return List.of(LaunchComment.attach(text, read(stage.launch().get(), kernels)));
    }
    List<Kernel> supported =
        kernels.stream().filter(kernel -> refusalOf(kernel).isEmpty()).toList();
    if (supported.isEmpty()) {
      throw UserError.badInput(refusalOf(kernels.get(0)).orElseThrow());
    }
    return MadeUpLaunches.of(supported, text).stream()
        .map(launch -> LaunchComment.madeUp(LaunchComment.attach(text, launch)))
        .toList();
  }

  private Optional<List<Kernel>> kernels(DeviceStage stage) throws InterruptedException {
    TestCase source = setup.testCase(command);
    TestCase compilation =
        source.with(
            ReferenceTools.in(setup.host().builds())
                .compile(Command.INPUT, stage.options(), Variant.PLAIN));
    return setup
        .runner()
        .produce(compilation, ReferenceTools.IR, Limits.NONE)
        .map(ir -> Kernel.allIn(ByteText.asText(ir)));
  }

  private static Optional<String> refusalOf(Kernel kernel) {
    return kernel.parameters().stream()
        .filter(Kernel.Parameter::isOpaque)
        .findFirst()
        .map(
            parameter ->
                "the parameter `%s` of %s is of type %s; images, samplers and pipes are not supported"
                    .formatted(parameter.name(), kernel.name(), parameter.type()));
  }

  private Launch read(String file, List<Kernel> kernels) {
    try {
      Path path = FileNames.resolve(setup.host().directory(), file);
      if (Files.size(path) > LARGEST_FILE) {
        throw UserError.badInput(
            "%s is too large: a launch may have at most %d MiB of arguments"
                .formatted(file, Launch.MOST_BYTES >> 20));
      }
      String text = TextCleaner.clean(Files.readAllBytes(path));
      return fitted(SimFile.parse(text, (name, index) -> typeOf(kernels, name, index)), kernels);
    } catch (IOException e) {
      throw UserError.badInput("cannot read the launch: " + FileErrors.describe(e));
    } catch (SyntaxException e) {
      throw UserError.badInput(file + ", " + e.getMessage());
    }
  }

  private static ScalarType typeOf(List<Kernel> kernels, String name, int index) {
    return kernels.stream()
        .filter(kernel -> kernel.name().equals(name) && index < kernel.parameters().size())
        .map(kernel -> kernel.parameters().get(index).element().scalar())
        .findFirst()
        .orElse(ScalarType.INT);
  }

  /** The arguments take their parameters' types. If none is dumped, all that can be written are. */
  private static Launch fitted(SimFile file, List<Kernel> kernels) throws SyntaxException {
    Launch given = file.launch();
    Kernel kernel =
        kernels.stream()
            .filter(each -> each.name().equals(given.kernel()))
            .findFirst()
            .orElse(null);
    if (kernel == null) {
      throw new SyntaxException(
          file.kernelLine(),
          "there is no kernel `%s`; the source has %s"
              .formatted(
                  given.kernel(), kernels.stream().map(Kernel::name).collect(joining(", "))));
    }
    Optional<String> refusal = refusalOf(kernel);
    if (refusal.isPresent()) {
      throw UserError.badInput(refusal.get());
    }
    boolean dumpsAll = given.arguments().stream().noneMatch(each -> each.role() == Role.DUMPED);
    List<Argument> arguments = new ArrayList<>(given.arguments());
    for (int at = 0; at < Math.min(arguments.size(), kernel.parameters().size()); at++) {
      Kernel.Parameter parameter = kernel.parameters().get(at);
      Argument argument = arguments.get(at);
      argument = parameter.layout().map(Layout::scalar).map(argument::viewedAs).orElse(argument);
      if (parameter.space() == Kernel.Space.LOCAL && argument.size() > 0) {
        argument = argument.as(Role.LOCAL);
      } else if (dumpsAll && parameter.isOutput() && argument.role() == Role.INPUT) {
        argument = argument.size() > 0 ? argument.as(Role.DUMPED) : argument;
      }
      arguments.set(at, argument);
    }
    Launch launch = given.withArguments(arguments);
    Kernel.Misfit misfit = kernel.misfitOf(launch).orElse(null);
    if (misfit != null) {
      throw new SyntaxException(
          misfit.argument() < 0 ? file.kernelLine() : file.argumentLines().get(misfit.argument()),
          misfit.words());
    }
    return launch;
  }
}
