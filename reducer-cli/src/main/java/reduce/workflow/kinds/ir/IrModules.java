package reduce.workflow.kinds.ir;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.workflow.kinds.Excerpt;

/** Finds the modules of LLVM IR among a text's lines. It goes by their heads and brackets only. */
final class IrModules {
  private static final String NAME = "(?:\"[^\"]*\"|[-\\w.$\\\\]+)";

  /** The head of a top-level entity. The one group that matches names it. */
  private static final Pattern ENTITY =
      Pattern.compile(
          "\\s*(?:(source_filename|target\\s+\\w+|attributes\\s+#\\d+|[@!^]N)\\s*="
                  .replace("N", NAME)
              + "|(%N)\\s*=\\s*type\\b|(\\$N)\\s*=\\s*comdat\\b".replace("N", NAME)
              + "|(?:define|declare)\\s[^@]*(@N)\\s*\\(".replace("N", NAME)
              + "|module asm\\s|uselistorder|deplibs\\s*=)");

  private static final Pattern BANNER =
      Pattern.compile("\\s*(?:; ModuleID = |;? ?\\*\\*\\* IR Dump |;-+ Begin )");
  private static final Pattern FIRST_CODE = Pattern.compile("(?m)^[ \\t]*+[^;\\s].*");

  /** A file of IR keeps a stray line, for the parser to point at. A log's are other output. */
  private final boolean keepsStrayLines;

  private final List<Excerpt> modules = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private int firstLine;
  private int length;
  private int depth;
  private boolean interrupted;

  private IrModules(boolean keepsStrayLines) {
    this.keepsStrayLines = keepsStrayLines;
  }

  static boolean opensWithIr(String text) {
    Matcher first = FIRST_CODE.matcher(text);
    return first.find() && ENTITY.matcher(first.group()).lookingAt();
  }

  /** The modules in a text. A text that is one module and nothing else comes back as it is. */
  static List<Excerpt> in(String text) {
    boolean isIr = opensWithIr(text);
    List<String> all = isIr ? text.lines().toList() : LinePrefix.strip(text.lines().toList());
    IrModules finder = new IrModules(isIr);
    for (int index = 0; index < all.size(); index++) {
      finder.take(all.get(index), index + 1);
    }
    boolean isWhole = isIr && finder.modules.isEmpty() && finder.endsWithIr();
    if (isWhole) {
      return List.of(new Excerpt(new IrKind(), 1, text, IrKind.SUFFIX));
    }
    finder.endModule();
    return finder.modules;
  }

  private void take(String line, int number) {
    boolean isInBody = depth > 0 && line.startsWith("  ");
    if (!isInBody && BANNER.matcher(line).lookingAt() && !hasOnlyItsTarget()) {
      endModule();
    } else if (depth > 0 || (continuesEntity(line) && length > 0)) {
      addCode(line, number);
    } else if (isNeutral(line)) {
      addIfStarted(line);
    } else {
      takeTopLevel(line, number);
    }
  }

  /** People add a triple at the very top of a file, above the comment that opens its module. */
  private boolean hasOnlyItsTarget() {
    return keepsStrayLines
        && !names.isEmpty()
        && names.stream().allMatch(name -> name.startsWith("target"));
  }

  private void takeTopLevel(String line, int number) {
    Matcher entity = ENTITY.matcher(line);
    if (!entity.lookingAt()) {
      interrupted = length > 0;
      if (keepsStrayLines) {
        addIfStarted(line);
      }
      return;
    }
    String name = nameOf(entity);
    if (!name.isEmpty() && !names.add(name) && interrupted) {
      if (!opensModule(line)) {
        return; // A message quotes the module.
      }
      endModule();
      names.add(name);
    }
    addCode(line, number);
  }

  private static String nameOf(Matcher entity) {
    for (int group = 1; group <= entity.groupCount(); group++) {
      if (entity.group(group) != null) {
        return entity.group(group);
      }
    }
    return "";
  }

  private static boolean opensModule(String line) {
    return Stream.of("source_filename", "target", "define").anyMatch(line.strip()::startsWith);
  }

  private boolean continuesEntity(String line) {
    String code = line.strip();
    return (code.startsWith("{") && !interrupted) || (code.equals("}") && keepsStrayLines);
  }

  private static boolean isNeutral(String line) {
    return line.isBlank() || line.stripLeading().startsWith(";");
  }

  private boolean endsWithIr() {
    return lines.subList(length, lines.size()).stream().allMatch(IrModules::isNeutral);
  }

  private void addIfStarted(String line) {
    if (length > 0) {
      lines.add(line);
    }
  }

  private void addCode(String line, int number) {
    if (length == 0) {
      firstLine = number;
    }
    lines.add(line);
    length = lines.size();
    depth = Math.max(0, depth + bracketsOpenedBy(line));
  }

  private static int bracketsOpenedBy(String line) {
    int opened = 0;
    boolean quoted = false;
    for (int i = 0; i < line.length() && (quoted || line.charAt(i) != ';'); i++) {
      switch (line.charAt(i)) {
        case '"' -> quoted = !quoted;
        case '(', '[', '{' -> opened += quoted ? 0 : 1;
        case ')', ']', '}' -> opened -= quoted ? 0 : 1;
        default -> {}
      }
    }
    return opened;
  }

  private void endModule() {
    if (length > 0) {
      String text = String.join("\n", lines.subList(0, length)) + "\n";
      modules.add(new Excerpt(new IrKind(), firstLine, text, IrKind.SUFFIX));
    }
    lines.clear();
    names.clear();
    length = 0;
    depth = 0;
    interrupted = false;
  }
}
