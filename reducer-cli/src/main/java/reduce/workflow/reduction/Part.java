package reduce.workflow.reduction;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import reduce.engine.Cache;
import reduce.engine.Verdict;
import reduce.oracles.Encoder;
import reduce.oracles.judge.Judgement;
import reduce.oracles.process.TestCase;
import reduce.shell.Command;
import reduce.shell.CommandLanguage;
import reduce.workflow.kinds.Document;
import reduce.workflow.kinds.TestSetup;
import reduce.workflow.reproducer.Reproduction;
import reduce.workflow.request.Fingerprints;
import reduce.workflow.request.VerdictScope;

/** The part of a test case that a search shrinks, while the rest holds still. */
enum Part {
  INPUT,
  COMMAND;

  Document<?> of(Reproduction base) {
    return this == INPUT ? base.document() : Document.of(new CommandLanguage(), base.command());
  }

  /** Judges the test case that has a candidate in the place of this part. */
  Judgement judge(Reproduction base, String candidate, boolean isStrict)
      throws InterruptedException {
    Encoder encoder = isStrict ? base.representation().exact() : base.representation().quick();
    TestCase testCase =
        base.trial().testCase().with(this == INPUT ? base.command() : Command.parse(candidate));
    try {
      testCase =
          testCase.withInput(encoder.encode(this == INPUT ? candidate : base.document().text()));
    } catch (Encoder.Malformed malformed) {
      return new Judgement(
          new Verdict.Invalid(String.valueOf(malformed.getMessage())), Optional.empty());
    }
    return isStrict ? base.failure().confirm(testCase) : base.failure().judge(testCase);
  }

  /** All that a verdict on a candidate for this part depends on, besides the candidate. */
  VerdictScope scope(Reproduction base, boolean isStrict) {
    TestSetup setup = base.setup();
    List<String> tools =
        List.of(
            Fingerprints.ofFiles(setup.programs(base.command())),
            Fingerprints.ofFiles(setup.needs(base.command())));
    Stream<String> input =
        Stream.of(
            setup.input().kind().names().word(),
            setup.inputName(),
            base.representation().name(),
            String.valueOf(isStrict));
    return new VerdictScope(
        Stream.concat(input, base.failure().terms(isStrict, tools)).toList(),
        base.failure().signature(),
        this == INPUT ? base.command().toString() : Cache.digest(base.document().text()),
        base.failure().rate().repeats(),
        this == INPUT && base.representation().isTrusted(),
        isStrict);
  }
}
