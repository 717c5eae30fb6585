package reduce.workflow.handover;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import reduce.engine.Answer;
import reduce.oracles.ByteText;
import reduce.oracles.host.Builds;
import reduce.oracles.host.Host;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.process.TestCase;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Listener;

/**
 * Runs one stage of a result's command again, for the plug-in of its tool.
 *
 * @param index that stage's
 */
record StageProbe(
    InputKinds kinds, Reproduction last, int index, boolean writesInvalidSpirv, Listener listener)
    implements FailedStage {
  private static final String FILE = "probed";

  private TestSetup setup() {
    return last.setup();
  }

  Limits limits() {
    return last.failure().limitsFor(last.trial().testCase());
  }

  Stage stage() {
    return last.trial().command().stages().get(index).withoutOutput();
  }

  @Override
  public String program() {
    return stage().program();
  }

  @Override
  public List<String> arguments() {
    return stage().arguments();
  }

  /** Printing slows a tool down, so it gets longer than the search gave it. */
  @Override
  public String log(List<String> arguments) throws InterruptedException {
    Limits limits = limits();
    return setup()
        .runner()
        .salvage(
            endingIn(writing(arguments, "unwanted").redirecting("2>", FILE)),
            FILE,
            limits.withTime(limits.time().multipliedBy(2)))
        .map(ByteText::asText)
        .orElse("");
  }

  @Override
  public Optional<byte[]> produce(List<String> arguments) throws InterruptedException {
    return setup().runner().produce(endingIn(writing(arguments, FILE)), FILE, limits());
  }

  private Stage writing(List<String> arguments, String file) {
    return stage()
        .withWords(List.of(program()))
        .plus(arguments)
        .plus(List.of(setup().host().toolOf(stage()).outputFlag(arguments), file));
  }

  private TestCase endingIn(Stage stage) {
    return last.trial().testCase().with(last.command().slice(0, index + 1).with(index, stage));
  }

  @Override
  public Answer outputOf(List<String> words, String text) throws InterruptedException {
    Input module = kinds.module(ByteText.of(text), setup().input().home());
    Command command = new Command(List.of(Stage.of(words).withEnvironment(stage().environment())));
    Run run = setup().next(module, command).run(command).run();
    return new Answer(run.succeeded(), run.output());
  }

  @Override
  public Optional<String> sibling(String name) {
    Host host = setup().host();
    Path own = host.programOf(stage());
    String numbered = Builds.numberedAs(own, name);
    Optional<Path> onPath = host.builds().programs().find(numbered);
    return host.builds()
        .siblingOf(own, name)
        .or(() -> onPath)
        .map(
            found ->
                onPath.map(Programs::real).equals(Optional.of(Programs.real(found)))
                    ? numbered
                    : found.toString());
  }

  @Override
  public Optional<Isolation> giveUp(String reason) {
    listener.note("no pass is singled out: " + reason);
    return Optional.empty();
  }
}
