package reduce.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import reduce.engine.Answer;
import reduce.engine.SyntaxException;
import reduce.oracles.judge.Encoder;

/** The smallest text so far that shows the failure, and its copy in the folder. */
final class Best {
  private final Form form;
  private final Folder folder;
  private final String suffix;
  private final Sizes before;

  private String text;
  private Sizes size;

  /** While an earlier run is being replayed, the folder has a better result already. */
  private boolean mayLagBehindFolder = true;

  Best(Form form, Folder folder, String suffix) {
    this.form = form;
    this.folder = folder;
    this.suffix = suffix;
    this.text = form.text();
    this.before = Sizes.of(text, form.document().size());
    this.size = before;
  }

  String text() {
    return text;
  }

  Sizes size() {
    return size;
  }

  Sizes before() {
    return before;
  }

  void startOver() {
    text = form.text();
    size = before;
  }

  void accept(Answer answer) {
    text = answer.text();
    size = Sizes.of(text, answer.size());
    if (answer.time().isPresent()) {
      markReplayOver();
      save();
    }
  }

  void markReplayOver() {
    mayLagBehindFolder = false;
  }

  void save() {
    folder.keep(suffix, text.getBytes(UTF_8));
  }

  /** A run that is stopped while it replays an earlier one takes that run's result. */
  void catchUpWithFolder(Listener listener) {
    String kept = mayLagBehindFolder ? folder.result(suffix).orElse(text) : text;
    if (kept.length() < text.length()) {
      try {
        size = Sizes.of(kept, Document.parse(form.document().language(), kept).size());
        text = kept;
      } catch (SyntaxException e) {
        listener.warning("the earlier result cannot be read at " + e.getMessage());
      }
    }
  }

  byte[] encoded(Encoder encoder) throws InterruptedException {
    try {
      return encoder.encode(text);
    } catch (Encoder.Malformed e) {
      throw new IllegalStateException("an accepted candidate is malformed: " + e.getMessage(), e);
    }
  }
}
