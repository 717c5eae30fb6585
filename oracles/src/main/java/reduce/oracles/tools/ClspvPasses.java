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
          "-[DIO].*|-w|-Werror|--?(?:arch|x|output-format|cl-single-precision-constant|cl-opt-disable)(?:=.*)?|[^-].*");

  private static final Pattern WITH_VALUE = Pattern.compile("-[DIx]|--?arch");

  /** clspv gives LLVM these by itself. */
  private static final List<String> IMPLIED =
      List.of(
          "-simplifycfg-sink-common=false",
          "-disable-vector-combine",
          "-enable-pre=0",
          "-enable-load-pre=0");

  static boolean isDriversOwn(String flag) {
    return DRIVERS_OWN.matcher(flag).matches();
  }

  Optional<Isolation> isolate() throws InterruptedException {
    String opt = stage.sibling("clspv-opt").orElse(null);
    if (opt == null) {
      return stage.giveUp("there is no clspv-opt beside " + stage.program());
    }
    List<PassDump> dumps =
        PassDump.in(stage.log(Arguments.join(stage.arguments(), PassDump.FLAGS)));
    int producer = dumps.stream().map(PassDump::name).toList().indexOf(PRODUCER);
    int last = stage.writesInvalidSpirv() ? producer : dumps.size() - 1;
    if (last < 0) {
      return stage.giveUp("clspv fails outside its passes");
    }
    if (verifies(opt, dumps.get(last))) {
      return Optional.of(isolation(opt, dumps.get(last), false));
    }
    int sound = -1;
    for (int broken = last; broken - sound > 1; ) {
      int middle = (sound + broken) / 2;
      if (verifies(opt, dumps.get(middle))) {
        sound = middle;
      } else {
        broken = middle;
      }
    }
    return sound < 0
        ? stage.giveUp("clspv-opt does not read what clspv prints")
        : Optional.of(isolation(opt, dumps.get(sound), true));
  }

  private boolean verifies(String opt, PassDump dump) throws InterruptedException {
    return stage
        .outputOf(
            List.of(opt, Command.INPUT, "-o", "out.ll", "--passes=no-op-module"), dump.module())
        .succeeded();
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
        List.of(Arguments.line(words), Arguments.line(words, IMPLIED)),
        breaksModule);
  }
}
