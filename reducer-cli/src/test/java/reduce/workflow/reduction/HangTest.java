package reduce.workflow.reduction;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reduce.harness.FakeTool;
import reduce.harness.ScenarioTestBase;
import reduce.workflow.chain.Outcome;

/** What a hang costs. The tool's time is made up, so nothing here waits. */
class HangTest extends ScenarioTestBase {
  private static final Duration LIMIT = Duration.ofMinutes(1);

  private final List<Duration> waits = Collections.synchronizedList(new ArrayList<>());

  private void useTool(Predicate<String> isSlow) throws IOException {
    given.useFakeTool(
        IntStream.range(0, 200).mapToObj(n -> "word" + n + "\n").collect(joining())
            + "slow\nspin\n",
        (flags, text, limit) -> {
          boolean hangs =
              (text.contains("spin") && text.contains("word7\n"))
                  || (isSlow.test(text) && limit.toSeconds() < 5);
          if (hangs) {
            waits.add(limit);
          }
          return hangs ? FakeTool.HANGS : FakeTool.PASSES;
        });
    given.timeout = LIMIT;
  }

  @Test
  void candidatesGetAShortLimitAndTheResultTheUsersOwn() throws Exception {
    useTool(text -> false);

    StepResult result = given.result();

    assertThat(result.text().split("\\s+")).containsExactly("word7", "spin");
    assertThat(waits).contains(LIMIT);
    assertThat(waits.stream().filter(wait -> wait.toSeconds() > 0))
        .hasSizeLessThanOrEqualTo(3)
        .hasSizeLessThan(waits.size() / 2);
  }

  @Test
  void aSlowCandidateThatPassedForAHangIsFoundOut() throws Exception {
    useTool(text -> text.contains("word3\n") && text.length() < 400);

    assertThat(given.result().text().split("\\s+")).containsExactly("word7", "spin");
  }

  @Test
  void aRunThatGoesOnKeepsTheShortLimit() throws Exception {
    useTool(text -> false);
    StepResult first = given.reduceIn("out").steps().get(0);

    Outcome second = given.reduceIn("out");

    assertThat(second.statistics().passes()).allMatch(pass -> pass.calls() == 0);
    assertThat(timeLimitOf(second.steps().get(0)))
        .isEqualTo(timeLimitOf(first))
        .isLessThan(Duration.ofSeconds(1));
  }

  private static Duration timeLimitOf(StepResult step) {
    return step.confirmed().failure().limitsFor(step.testCase()).time();
  }
}
