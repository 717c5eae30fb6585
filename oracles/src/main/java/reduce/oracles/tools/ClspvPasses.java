package reduce.oracles.tools;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;

/** Takes a failure of clspv to the pass that clspv-opt can run alone. */
record ClspvPasses(FailedStage stage) {
  private static final String PRODUCER = "spirv-producer";

  /** clspv-opt does not know these. */
  private static final Pattern DRIVERS_OWN =
      Pattern.compile(
          "-[DIO].*|-w|-Werror|[^-].*|--?(?:arch|x|verify|output-format|cl-single-precision-constant"
              + "|cl-opt-disable|cl-denorms-are-zero|cl-no-signed-zeros|cl-fp32-correctly-.*)(?:=.*)?");

  private static final Pattern WITH_VALUE = Pattern.compile("-[DIx]|--?(?:arch|output-format)");

  /** clspv gives LLVM these by itself, and one of those below. */
  private static final List<String> IMPLIED =
      List.of("-simplifycfg-sink-common=false", "-disable-vector-combine", "-enable-load-pre=0");

  private static final List<String> NO_PRE = List.of("-enable-scalar-pre=0");
  private static final List<String> NO_PRE_BEFORE_LLVM_23 = List.of("-enable-pre=0");

  static boolean isDriversOwn(String flag) {
    return DRIVERS_OWN.matcher(flag).matches();
  }

  Optional<Isolation> isolate() throws InterruptedException {
    String opt = stage.sibling("clspv-opt").orElse(null);
    if (opt == null) {
      return stage.giveUp("there is no clspv-opt beside " + stage.program());
    }
    List<PassDump> dumps = PassDump.of(stage, stage.arguments(), List.of());
    int producer = dumps.stream().map(PassDump::name).toList().indexOf(PRODUCER);
    List<PassDump> reached = stage.writesInvalidSpirv() ? dumps.subList(0, producer + 1) : dumps;
    return PassDump.lastSound(reached, stage, List.of(opt))
        .map(dump -> isolation(opt, dump, !dump.equals(reached.get(reached.size() - 1))));
  }

  private Isolation isolation(String opt, PassDump dump, boolean breaksModule) {
    String pass = dump.spellingsIn("").get(0);
    List<String> words =
        Arguments.join(
            List.of(opt, Command.INPUT, "-o", "out.ll", "--passes=" + pass),
            Arguments.without(stage.arguments(), DRIVERS_OWN, WITH_VALUE),
            pass.equals(PRODUCER) ? List.of("-producer-out-file=" + Isolation.SPIRV) : List.of());
    return new Isolation(
        pass,
        ByteText.of(dump.module()),
        List.of(
            Arguments.line(words),
            Arguments.line(words, IMPLIED, NO_PRE),
            Arguments.line(words, IMPLIED, NO_PRE_BEFORE_LLVM_23)),
        breaksModule);
  }
}
