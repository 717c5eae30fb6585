package reduce.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({"1.5,1500", "90s,90000", "500ms,500", "10m,600000", "10 min,600000", "1h30m,5400000"})
  void timesHaveUnits(String text, long millis) {
    assertThat(new Quantities.Time().convert(text)).isEqualTo(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0", "-1", "1,5", "1d", "5m later"})
  void whatIsNoTimeIsRejected(String text) {
    assertThatThrownBy(() -> new Quantities.Time().convert(text))
        .hasMessageContaining("not a time");
  }

  @ParameterizedTest
  @CsvSource({"512M,536870912", "1.5g,1610612736", "2GiB,2147483648", "2097152,2097152"})
  void sizesAreInBinaryUnits(String text, long bytes) {
    assertThat(new Quantities.Memory().convert(text)).isEqualTo(bytes);
  }
}
