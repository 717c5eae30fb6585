package reduce.oracles.failure;

/**
 * One call in a stack trace.
 *
 * @param function its name, or else its library and offset
 * @param source the file's name and the line, such as {@code Foo.cpp:88}; or empty
 */
record Frame(String function, String source) {
  boolean isNamed() {
    return isName(function);
  }

  static boolean isName(String function) {
    return !function.contains("+0x") && !function.equals("??");
  }

  /** Every pass includes a header, so a line of one does not say where the bug is. */
  static boolean isInHeader(String source) {
    return source.matches(".*\\.(?:h|hpp|inc|tcc):\\d+");
  }

  String name() {
    return function
        .replace("_GLOBAL__N_1::", "")
        .replace("[abi:cxx11]", "")
        .replaceFirst("\\boperator$", "operator()");
  }
}
