package reduce.oracles.judge;

import java.util.Optional;

/** The rates and times that steer a search. They are stored, so that a resumed run goes alike. */
public interface Measurements {
  Optional<Double> get(String name);

  void put(String name, double value);

  /** Stores a value unless one is stored, and gives the one that holds. */
  default double fix(String name, double value) {
    double fixed = get(name).orElse(value);
    put(name, fixed);
    return fixed;
  }
}
