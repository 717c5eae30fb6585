/**
 * The search, and the languages that it shrinks. The packages exported to all are the public API.
 */
@SuppressWarnings("module") // reduce.oracles is built after this module.
module reduce.core {
  requires transitive org.jspecify;
  requires org.slf4j;

  exports reduce.engine;
  exports reduce.llvm;
  exports reduce.llvm.edit;
  exports reduce.llvm.model;
  exports reduce.opencl;
  exports reduce.opencl.edit;
  exports reduce.text;
  exports reduce.opencl.launch to
      reduce.oracles;
  exports reduce.shell to
      reduce.oracles;
  exports reduce.spirv to
      reduce.oracles;
  exports reduce.spirv.binary to
      reduce.oracles;
  exports reduce.spirv.grammar to
      reduce.oracles;
  exports reduce.spirv.model to
      reduce.oracles;
  exports reduce.words to
      reduce.oracles;
}
