package reduce.oracles.device;

import java.util.List;

/**
 * A device as a worker sees it. Only workers load this interface's classes, and LWJGL with them.
 */
interface Driver {
  Device device();

  /** Makes what is kept between jobs, unless it is there already. */
  void open();

  /**
   * Gives the bytes of the arguments after the job.
   *
   * @throws Refusal if the job cannot be done
   */
  List<byte[]> run(Job job, Resources resources);
}
