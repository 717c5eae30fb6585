package reduce.llvm;

import java.util.List;
import java.util.stream.Stream;

/** A module to test with, and the LLVM that it is for. */
public record Sample(String name, Llvm llvm, String text) {
  private static final List<Sample> ALL = make().toList();

  /** A kernel from each clang, plain and optimised, and modules of rarer constructs. */
  public static Stream<Sample> all() {
    return ALL.stream();
  }

  private static Stream<Sample> make() {
    Stream<Sample> compiled =
        Stream.of(14, 15, 19, 22)
            .map(Llvm::new)
            .flatMap(llvm -> Stream.of("-O0", "-O2 -g").map(flags -> compiled(llvm, flags)));
    return Stream.concat(
        compiled,
        Stream.of("strange.ll", "tied.ll")
            .map(name -> new Sample(name, new Llvm(19), Llvm.resource(name))));
  }

  private static Sample compiled(Llvm llvm, String flags) {
    String text = llvm.compile(Llvm.resource("kernel.cl"), flags);
    return new Sample("clang " + llvm.version() + " " + flags, llvm, text);
  }

  @Override
  public String toString() {
    return name;
  }
}
