package reduce.origin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ShortlistTest {
  private final Shortlist shortlist = new Shortlist();

  private void add(String function, int line, double weight) {
    shortlist.add(
        function,
        weight,
        () ->
            OriginTrace.of(
                SourceLocation.inInput(SourceLocation.Role.FUNCTION, function, line), ""));
  }

  private List<Integer> lines() {
    return shortlist.trails().stream().map(trail -> trail.spots().get(0).line()).toList();
  }

  @Test
  void leavesOutLeftoversAndRepeats() {
    add("f", 1, 1);
    add("f", 2, 5);
    add("f", 2, 4);
    assertThat(lines()).containsExactly(2);
  }

  @Test
  void givesEachFunctionAPlaceBeforeAnyGetsASecond() {
    add("f", 1, 5);
    add("f", 2, 5);
    add("f", 3, 5);
    add("g", 4, 4);
    assertThat(lines()).containsExactly(1, 4, 2);
  }

  @Test
  void doesNotGuessAmongManyFunctionsUnlessOneIsNamed() {
    for (int line = 1; line <= 20; line++) {
      add("f" + line, line, 3);
    }
    assertThat(lines()).isEmpty();
    add("g", 21, Shortlist.NAMED);
    assertThat(lines()).containsExactly(21);
  }

  @Test
  void doesNotPickAmongManyEqualPlaces() {
    for (int line = 1; line <= 7; line++) {
      add("f", line, 3);
    }
    assertThat(lines()).isEmpty();
    add("f", 8, 4);
    assertThat(lines()).containsExactly(8);
  }

  @Test
  void aSettingIsAPlaceOnlyIfNothingElseIs() {
    shortlist.addSetting(
        Shortlist.NAMED,
        () -> OriginTrace.of(SourceLocation.inInput(SourceLocation.Role.METADATA, "", 1), ""));
    assertThat(lines()).containsExactly(1);
    add("f", 2, 1);
    assertThat(lines()).containsExactly(2);
  }
}
