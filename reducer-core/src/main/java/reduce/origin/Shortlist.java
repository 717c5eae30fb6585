package reduce.origin;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Picks, of the parts that are left in a result, the few that are likeliest to be the trigger. */
public final class Shortlist {
  /** What a part gains if the failure names it. That outweighs all that its looks can give. */
  public static final double NAMED = 10;

  /** A lighter part is in any input, so it is no place even if nothing else is left. */
  private static final double LEAST_WEIGHT = 1;

  private static final int MOST_TRAILS = 3;
  private static final int MOST_OF_ONE_OWNER = 2;

  /** A part with less than this share of the greatest weight is a leftover. */
  private static final double SHARE_OF_BEST = 0.6;

  /** Among more owners or parts than these, which are all as likely, any pick is a guess. */
  private static final int MOST_OWNERS = 8;

  private static final int MOST_PARTS = 100;

  /** Of parts with the very same weight, only their order in the input would decide. */
  private static final int MOST_TIED_PARTS = 2 * MOST_TRAILS;

  private record Part(Object owner, double weight, Supplier<OriginTrace> trail) {}

  private final List<Part> parts = new ArrayList<>();
  private final List<Part> settings = new ArrayList<>();

  /**
   * Offers a part. Its trail is followed only if it is picked.
   *
   * @param owner the function that it was in, or whatever else its like have in common
   */
  public void add(Object owner, double weight, Supplier<OriginTrace> trail) {
    parts.add(new Part(owner, weight, trail));
  }

  /** Offers a line that states a version or enables a feature. It counts only if no part does. */
  public void addSetting(double weight, Supplier<OriginTrace> trail) {
    settings.add(new Part(settings.size(), weight, trail));
  }

  /** The likeliest first. Each owner gets a place before any gets a second. */
  public List<OriginTrace> trails() {
    List<Part> likely = likely(parts);
    return pick(likely.isEmpty() ? likely(settings) : likely);
  }

  private static List<Part> likely(List<Part> all) {
    double best = all.stream().mapToDouble(Part::weight).max().orElse(0);
    return all.stream()
        .filter(part -> part.weight() >= Math.max(LEAST_WEIGHT, SHARE_OF_BEST * best))
        .sorted(Comparator.comparingDouble(Part::weight).reversed())
        .toList();
  }

  private static boolean isOneOfMany(Part part, List<Part> all) {
    List<Part> tied = all.stream().filter(other -> other.weight() == part.weight()).toList();
    return tied.size() > MOST_TIED_PARTS || owners(tied) > MOST_TRAILS;
  }

  private static long owners(List<Part> some) {
    return some.stream().map(Part::owner).distinct().count();
  }

  private static List<OriginTrace> pick(List<Part> likely) {
    if (likely.size() > MOST_PARTS || owners(likely) > MOST_OWNERS) {
      return List.of();
    }
    Map<List<SourceLocation>, OriginTrace> picked = new LinkedHashMap<>();
    Map<Object, Integer> places = new HashMap<>();
    List<Part> waiting =
        new ArrayList<>(likely.stream().takeWhile(part -> !isOneOfMany(part, likely)).toList());
    for (int round = 0; round < MOST_OF_ONE_OWNER; round++) {
      for (Part part : List.copyOf(waiting)) {
        if (picked.size() < MOST_TRAILS && places.getOrDefault(part.owner(), 0) <= round) {
          waiting.remove(part);
          OriginTrace trail = part.trail().get();
          if (picked.putIfAbsent(trail.spots(), trail) == null) {
            places.merge(part.owner(), 1, Integer::sum);
          }
        }
      }
    }
    return List.copyOf(picked.values());
  }
}
