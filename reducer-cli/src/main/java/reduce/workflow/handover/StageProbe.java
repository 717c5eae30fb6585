package reduce.workflow.handover;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Answer;
import reduce.oracles.ByteText;
import reduce.oracles.host.Host;
import reduce.oracles.process.Limits;
import reduce.oracles.process.Programs;
import reduce.oracles.process.Run;
import reduce.oracles.spi.FailedStage;
import reduce.oracles.spi.Isolation;
import reduce.shell.Command;
import reduce.shell.Stage;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKinds;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.problem.Reduced;
import reduce.workflow.request.Listener;

/**
 * Runs one stage of a result's command again, for the plug-in of its tool.
 *
 * @param index that stage's
 */
record StageProbe(
    InputKinds kinds, Reduced last, int index, boolean writesInvalidSpirv, Listener listener)
    implements FailedStage {
  private static final String FILE = "probed";
  private static final Pattern VERSION = Pattern.compile("-\\d+(?:\\.\\d+)*$");

  private TestSetup setup() {
    return last.problem().setup();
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
    Limits limits = last.problem().limits();
    return setup()
        .runner()
        .salvage(
            endingIn(writing(arguments, "unwanted").redirecting("2>", FILE)),
            last.trial().input(),
            FILE,
            limits.withTime(limits.time().multipliedBy(2)))
        .map(ByteText::asText)
        .orElse("");
  }

  @Override
  public Optional<byte[]> produce(List<String> arguments) throws InterruptedException {
    return setup()
        .runner()
        .produce(
            endingIn(writing(arguments, FILE)),
            last.trial().input(),
            FILE,
            last.problem().limits());
  }

  private Stage writing(List<String> arguments, String file) {
    return stage().withWords(List.of(program())).plus(arguments).plus(List.of("-o", file));
  }

  private Command endingIn(Stage stage) {
    return last.trial().command().slice(0, index + 1).with(index, stage);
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
    String numbered = numberedAs(own, name);
    Optional<Path> onPath = host.builds().programs().find(numbered);
    return Stream.of(own, Programs.real(own))
        .flatMap(
            program ->
                Programs.findIn(List.of(FileNames.directoryOf(program)), numberedAs(program, name))
                    .stream())
        .findFirst()
        .or(() -> onPath)
        .map(
            found ->
                onPath.map(Programs::real).equals(Optional.of(Programs.real(found)))
                    ? numbered
                    : found.toString());
  }

  private static String numberedAs(Path program, String name) {
    Matcher version = VERSION.matcher(FileNames.name(program));
    return name + (version.find() ? version.group() : "");
  }

  @Override
  public Optional<Isolation> giveUp(String reason) {
    listener.note("no pass is singled out: " + reason);
    return Optional.empty();
  }
}
