/** Runs the real tools. Its public API is the interface for plug-ins. */
module reduce.oracles {
  requires reduce.core;
  requires org.apache.commons.exec;
  requires org.lwjgl;
  requires org.lwjgl.opencl;
  requires org.lwjgl.vulkan;
  requires org.slf4j;
  requires re2j;

  exports reduce.oracles.spi;

  uses reduce.oracles.spi.Tool;
}
