reduce.oracles.tools.LlvmSpirv
reduce.oracles.tools.Clspv
reduce.oracles.tools.Clang
reduce.oracles.tools.SpirvVal
