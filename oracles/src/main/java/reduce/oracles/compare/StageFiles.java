package reduce.oracles.compare;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.opencl.launch.LaunchComment;
import reduce.oracles.ByteText;
import reduce.oracles.device.Program;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.process.CallDirectory;
import reduce.oracles.process.Run;
import reduce.oracles.reference.KernelModule;
import reduce.oracles.reference.NoComparison;
import reduce.oracles.reference.Reference;
import reduce.oracles.reference.ReferenceTools;
import reduce.oracles.reference.Variant;
import reduce.shell.Command;
import reduce.shell.Stage;

/**
 * The source of a stage in its call's directory, and what clang makes of it.
 *
 * @param command that which ends with the stage
 */
record StageFiles(
    Command command, DeviceStage stage, CallDirectory directory, Supplier<ReferenceTools> tools) {
  private static final Pattern DIRECTIVE = Pattern.compile("(?m)^\\s*#\\s*(?!pragma)\\w");
  private static final Pattern INCLUDE = Pattern.compile("(?m)^\\s*#\\s*include");
  private static final String POINTER_BUILTIN = "^declare .*@_Z\\d(?:sincos|modf|fract)";
  private static final String GENERIC_POINTER = "addrspace(4)";

  byte[] read(String file) throws IOException, NoComparison {
    Path path = directory.path().resolve(file);
    if (!Files.isRegularFile(path)) {
      throw NoComparison.because("there is no file " + file);
    }
    return Files.readAllBytes(path);
  }

  String text() throws IOException, NoComparison {
    return ByteText.asText(read(stage.source()));
  }

  void write(String file, byte[] bytes) throws IOException {
    Files.write(directory.path().resolve(file), bytes);
  }

  boolean hasDirectives() throws IOException, NoComparison {
    return DIRECTIVE.matcher(LaunchComment.sourceOf(text())).find();
  }

  /**
   * The source with its options. A driver's process cannot see the headers, so clang reads them.
   */
  Program asGiven() throws IOException, NoComparison, InterruptedException {
    return INCLUDE.matcher(text()).find()
        ? expanded()
        : new Program(Program.Form.SOURCE, read(stage.source()), stage.options());
  }

  /**
   * The same as the reference sees it, so that no macro of a driver's own can choose other code.
   */
  Program expanded() throws IOException, NoComparison, InterruptedException {
    List<String> options = stage.options().stream().filter(not(StageFiles::isForMacros)).toList();
    String source = LaunchComment.sourceOf(text());
    if (!hasDirectives() && stage.options().stream().noneMatch(option -> option.startsWith("-D"))) {
      return new Program(Program.Form.SOURCE, ByteText.of(source), options);
    }
    Run clang = run(tools.get().preprocess(stage.source(), stage.options()));
    if (!clang.succeeded()) {
      throw Reference.refusalIn(clang);
    }
    return new Program(Program.Form.SOURCE, read(ReferenceTools.FLAT), options);
  }

  private static boolean isForMacros(String option) {
    return option.matches("(?s)-[DUI].+");
  }

  /** Oclgrind has no generic pointers, which most code for OpenCL 2 does not need. */
  KernelModule compiled(Variant variant) throws IOException, NoComparison, InterruptedException {
    KernelModule module = compiled(stage.source(), stage.options(), variant);
    if (!module.ir().contains(GENERIC_POINTER)) {
      return module;
    }
    Program flat = expanded();
    write(ReferenceTools.FLAT, flat.code());
    List<String> options = flat.options().stream().filter(flag -> !flag.contains("std=")).toList();
    try {
      return compiled(ReferenceTools.FLAT, options, variant);
    } catch (NoComparison needsMore) {
      throw NoComparison.because(
          "the kernel needs OpenCL C 2.0 or later, and Oclgrind runs only OpenCL C 1.2");
    }
  }

  private KernelModule compiled(String source, List<String> options, Variant variant)
      throws IOException, NoComparison, InterruptedException {
    KernelModule module = moduleOf(tools.get().compile(source, options, variant));
    List<String> macros = ReferenceTools.WITHOUT_POINTER_BUILTINS;
    return module.has(POINTER_BUILTIN) && !options.containsAll(macros)
        ? compiled(source, Stream.concat(options.stream(), macros.stream()).toList(), variant)
        : module;
  }

  private KernelModule moduleOf(Command compilation)
      throws IOException, NoComparison, InterruptedException {
    Run clang = run(compilation);
    if (!clang.succeeded()) {
      throw Reference.refusalIn(clang);
    }
    return KernelModule.of(ByteText.asText(read(ReferenceTools.IR)), clang);
  }

  /** Runs a command with the stage's variables, which say where the headers are. */
  Run run(Command other) throws IOException, InterruptedException {
    Stage own = command.stages().get(command.stages().size() - 1);
    return directory.run(other.mapStages(each -> each.withEnvironment(own.environment())));
  }
}
