package reduce.workflow.steps;

import reduce.workflow.problem.Reduced;

/** One part of the work on a problem. Its result fails as its start does, and is no larger. */
@FunctionalInterface
interface Step {
  Reduced apply(Reduced start) throws InterruptedException;
}
