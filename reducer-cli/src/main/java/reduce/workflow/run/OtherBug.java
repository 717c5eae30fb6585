package reduce.workflow.run;

import reduce.command.Command;
import reduce.engine.Signature;

/** The smallest candidate that showed a failure other than the one being reduced. */
public record OtherBug(Signature signature, String suffix, String text, Command command) {}
