package reduce.workflow.reduction;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import reduce.oracles.ByteText;
import reduce.workflow.files.FileNames;
import reduce.workflow.kinds.Input;
import reduce.workflow.kinds.InputKind;

/**
 * The names of a step's files, which follow from its place in the chain.
 *
 * @param tag tells its files from an earlier step's of the same suffix; empty if there is none
 * @param suffix that of its text
 * @param script its script, unless it is the first step that is published
 */
public record ResultNames(String tag, String suffix, String script) {
  /** The script of the first step that is published. */
  public static final String FIRST_SCRIPT = "repro.sh";

  public static ResultNames after(List<ResultNames> earlier, Input input) {
    String suffix = input.resultSuffix();
    String number = "-" + (earlier.size() + 1);
    boolean isTaken = earlier.stream().anyMatch(names -> names.suffix.equals(suffix));
    String script = isTaken ? number : "-" + input.kind().names().word();
    return new ResultNames(isTaken ? number : "", suffix, "repro" + script + ".sh");
  }

  public static boolean isResult(String name) {
    return name.startsWith("reduced");
  }

  public String text() {
    return file(suffix);
  }

  public String launch() {
    return file(FileNames.LAUNCH_SUFFIX);
  }

  /** The code of a text, and its launch if it has one. */
  Map<String, byte[]> filesOf(String text, InputKind kind) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put(text(), ByteText.of(kind.codeOf(text)));
    kind.launchOf(text, text()).ifPresent(launch -> files.put(launch(), ByteText.of(launch)));
    return files;
  }

  public String file(String ending) {
    return "reduced" + tag + ending;
  }

  public String test(String ending) {
    return "regression" + tag + ending;
  }

  /** Ends the names of its measurements in the journal. */
  public String key() {
    return tag + suffix;
  }
}
