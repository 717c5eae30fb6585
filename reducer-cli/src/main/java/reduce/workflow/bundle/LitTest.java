package reduce.workflow.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import reduce.oracles.ByteText;
import reduce.oracles.failure.FailureKinds;
import reduce.oracles.failure.Headline;
import reduce.oracles.host.Toolbox;
import reduce.oracles.kernel.DeviceStage;
import reduce.oracles.tools.LitSteps;
import reduce.oracles.tools.NeededFlags;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.anonymise.ReducedCase;
import reduce.workflow.explain.Blame;
import reduce.workflow.files.FileNames;
import reduce.workflow.privacy.Privacy;
import reduce.workflow.prose.Printable;
import reduce.workflow.prose.Words;
import reduce.workflow.reduction.StepResult;
import reduce.workflow.reproducer.Evidence;

/**
 * A regression test for lit, which fails for as long as the tool has the bug.
 *
 * @param given the user's own command
 * @param assembler makes the tool's input of the result's text, if that keeps the failure
 */
record LitTest(ReducedCase reduced, Command given, Optional<String> assembler) {
  private static final Pattern DIRECTIVE =
      Pattern.compile("\\b(RUN|XFAIL|REQUIRES|UNSUPPORTED|END)(?=[:.])");

  /**
   * Whether one file that runs the tool at fault fails now, in every run, and passes after a fix.
   */
  boolean canTellWhenFixed() {
    return step().confirmed().failure().isDecidedByOneRun()
        && DeviceStage.endOf(step().command()).isEmpty()
        && !FailureKinds.isMatchOfRegex(step().evidence().signature())
        && blame().stage().isPresent()
        && reduced.files().isEmpty();
  }

  String name() {
    return step().names().test(steps().suffixFor(step().command()));
  }

  byte[] bytes(Headline failure, Privacy privacy) throws InterruptedException {
    String comment = step().kind().names().comment() + " ";
    StringBuilder test = new StringBuilder();
    for (String directive : directives()) {
      test.append(comment).append(privacy.scrub(directive).replaceAll("\\R", " ")).append('\n');
    }
    String guarded = Words.clip(Printable.line(failure.what(UnaryOperator.identity())), 200);
    // Lit would obey a directive anywhere in the file, the user's code included.
    if (DIRECTIVE.matcher(step().text() + guarded).find()) {
      test.append(comment).append("END.\n");
    }
    test.append('\n').append(comment).append("Guards against this failure: ").append(guarded);
    return ByteText.of(ByteText.asText((test + "\n\n").getBytes(UTF_8)) + step().text());
  }

  private List<String> directives() throws InterruptedException {
    String file = " @@ -o assembled" + FileNames.suffix(step().toolInput());
    boolean needsBinary = step().confirmed().representation().isBinary() && assembler.isEmpty();
    return steps()
        .of(
            command(),
            assembler.map(line -> Command.parse(line + file)),
            needsBinary ? "%S/" + step().toolInput() : "%s");
  }

  /**
   * The stages up to the failure, with the flags that a fixed tool needs for the rest of the code.
   */
  private Command command() throws InterruptedException {
    Command reached = step().command().slice(0, step().evidence().stage() + 1);
    Command standard = new CommandLanguage().without(given, this::isIdleStandard);
    Command restored =
        new NeededFlags(standard, step().text(), toolbox())
            .restoredIn(reached, blame().stage().orElseThrow());
    boolean stillFails =
        restored.equals(reached)
            || step().confirmed().failure().isShownBy(step().testCase().renamed().with(restored));
    return stillFails ? restored : reached;
  }

  /** A compiler that gets as far as a pass has read the whole source without its standard. */
  private boolean isIdleStandard(List<String> flag) {
    Evidence evidence = step().evidence();
    return flag.get(0).matches("--?(?:cl-)?std=.*")
        && step().kind().binaryForm().isEmpty()
        && (FailureKinds.blamesEarlierStage(evidence.signature()) || !evidence.pass().isEmpty());
  }

  private LitSteps steps() {
    String text = step().text();
    return new LitSteps(
        toolbox(), blame().tool(), step().names().suffix(), text, step().kind().functionIn(text));
  }

  private Blame blame() {
    return Blame.of(step().confirmed(), step().evidence());
  }

  private Toolbox toolbox() {
    return step().confirmed().host().toolbox();
  }

  private StepResult step() {
    return reduced.step();
  }
}
