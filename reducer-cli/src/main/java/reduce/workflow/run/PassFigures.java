package reduce.workflow.run;

import java.time.Duration;

/** What one pass cost, and what it brought. */
public record PassFigures(String pass, int calls, int accepted, long tokensRemoved, Duration time) {
  PassFigures plus(PassFigures more) {
    return new PassFigures(
        pass,
        calls + more.calls,
        accepted + more.accepted,
        tokensRemoved + more.tokensRemoved,
        time.plus(more.time));
  }
}
