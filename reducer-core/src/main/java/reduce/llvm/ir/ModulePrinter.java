package reduce.llvm.ir;

import java.util.ArrayList;
import java.util.List;

/** Writes a whole module in its dialect. */
public final class ModulePrinter {
  private ModulePrinter() {}

  /** The module's text, with a blank line between its sections and around each body. */
  public static String print(Scope module) {
    Numbering numbering = Numbering.of(module);
    List<String> pieces = new ArrayList<>();
    Entity last = null;
    for (Entry entry : module.entries().values()) {
      Entity entity = entry.entity();
      if (last != null && (section(entity) != section(last) || section(entity) == '{')) {
        pieces.add("\n");
      }
      pieces.add(
          numbering.affects(entry)
              ? EntityPrinter.print(entity, module.dialect(), numbering)
              : entry.text());
      last = entity;
    }
    return String.join("", pieces);
  }

  private static char section(Entity entity) {
    if (entity instanceof Function function) {
      return function.isDefined() ? '{' : '(';
    }
    char sigil = entity.name().text().charAt(0);
    if (entity.name().isMetadata() && entity.name().isNumbered()) {
      return '0';
    }
    return entity.name().isDirective() ? ' ' : sigil;
  }
}
