package reduce.commands.console;

import java.util.ArrayList;
import java.util.List;

/** The size after each call, as a line of bars. The scale is logarithmic, as the fall is. */
final class Sparkline {
  static final int WIDE = 20;
  static final int NARROW = 8;

  /** The tokens in a good result, which should lie near the bottom. */
  private static final double SMALL = 50;

  private static final String BLOCKS = "▁▂▃▄▅▆▇█";
  private static final String ASCII = "_.-=+*#";

  private final int columns;
  private final List<Long> sizes = new ArrayList<>();
  private long largest = 1;

  Sparkline(int columns) {
    this.columns = columns;
  }

  void add(long size) {
    sizes.add(size);
    largest = Math.max(largest, size);
  }

  String draw(boolean withBlocks) {
    String bars = withBlocks ? BLOCKS : ASCII;
    int width = Math.min(columns, sizes.size());
    StringBuilder line = new StringBuilder();
    for (long column = 0; column < width; column++) {
      long size = sizes.get((int) (column * (sizes.size() - 1) / Math.max(1, width - 1)));
      double height = Math.log1p(size / SMALL) / Math.log1p(largest / SMALL);
      line.append(bars.charAt((int) Math.round(height * (bars.length() - 1))));
    }
    return line.toString();
  }
}
