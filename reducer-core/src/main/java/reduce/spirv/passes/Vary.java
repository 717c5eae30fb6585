package reduce.spirv.passes;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.edit.Change;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;
import reduce.spirv.text.Printer;

/** Variations: another version, width or like opcode, blocks in order, or one instruction less. */
record Vary(MessageReferences mentions) implements Pass<SpirvModule, Change> {
  private static final int VERSION_1_3 = 0x00010300;
  private static final int VERSION_1_4 = 0x00010400;

  /** Pairs that take the same operands, and give the same type. */
  private static final Map<String, String> ALIKE =
      Stream.of(
              "IAdd:IMul ISub:IAdd IMul:IAdd UDiv:IMul SDiv:UDiv UMod:UDiv SRem:UMod SMod:UMod FAdd:FMul FSub:FAdd"
                  + " FMul:FAdd FDiv:FMul FRem:FDiv FMod:FDiv UConvert:SConvert SConvert:UConvert"
                  + " PtrEqual:PtrNotEqual PtrNotEqual:PtrEqual InBoundsAccessChain:AccessChain"
                  + " InBoundsPtrAccessChain:PtrAccessChain ConstantNull:Undef Undef:ConstantNull")
          .flatMap(row -> Stream.of(row.split(" ")))
          .map(pair -> pair.split(":"))
          .collect(toMap(pair -> "Op" + pair[0], pair -> "Op" + pair[1]));

  @Override
  public Stream<Edit<Change>> edits(SpirvModule module) {
    List<Edit<Change>> edits = new ArrayList<>();
    Suspects suspects = new Suspects(mentions, module);
    varyVersion(module.header(), edits);
    module.functions().stream()
        .filter(Function::hasBody)
        .forEach(function -> reorder(function, module, edits));
    for (Instruction instruction : module.instructions()) {
      double named = suspects.of(instruction) == Suspicion.NONE ? 0 : 0.3;
      String name = instruction.name();
      Optional.ofNullable(ALIKE.get(name))
          .flatMap(Grammar.OPCODES::form)
          .ifPresent(
              other ->
                  edits.add(
                      new Edit<>(
                          name,
                          other.name(),
                          0.4 + named,
                          draft -> draft.replace(instruction, withOpcode(instruction, other)))));
      if (instruction.isAnnotation()
          || instruction.isMerge()
          || instruction.isRemark()
          || isInBlock(instruction, module)) {
        double risk = instruction.isAnnotation() || instruction.isMerge() ? 0.5 : 0.25;
        edits.add(
            new Edit<>(
                quoted(instruction, module), "", risk + named, draft -> draft.delete(instruction)));
      }
    }
    return edits.stream();
  }

  private static boolean isInBlock(Instruction instruction, SpirvModule module) {
    return module
        .owner(instruction)
        .filter(function -> function.body().contains(instruction))
        .isPresent();
  }

  private static Instruction withOpcode(Instruction old, GrammarEntry other) {
    return new Instruction(
        old.key(), other.number(), old.type(), old.result(), old.operands(), true);
  }

  private static String quoted(Instruction instruction, SpirvModule module) {
    return Printer.print(module, List.of(instruction)).strip();
  }

  /** Most rules changed with 1.4. */
  private static void varyVersion(Header header, List<Edit<Change>> edits) {
    Header other =
        new Header(
            header.version() < VERSION_1_4 ? VERSION_1_4 : VERSION_1_3,
            header.generator(),
            header.bound(),
            header.schema(),
            header.isBigEndian());
    header
        .versionName()
        .ifPresent(
            version ->
                edits.add(
                    new Edit<>(
                        "Version: " + version,
                        "Version: " + other.versionName().orElseThrow(),
                        0.45,
                        draft ->
                            draft.finish(
                                module -> new SpirvModule(other, module.instructions())))));
  }

  private static String inOrder(SpirvModule module, int... labels) {
    return IntStream.of(labels)
        .mapToObj(
            label -> quoted(module.definition(label).orElseThrow(), module).replaceFirst(" .*", ""))
        .collect(joining(" ... "));
  }

  private static void reorder(Function function, SpirvModule module, List<Edit<Change>> edits) {
    FlowGraph flow = FlowGraph.of(function);
    List<Integer> labels = function.blocks().stream().map(Block::id).toList();
    if (flow.order().size() < labels.size()) {
      return;
    }
    labels.stream()
        .skip(1)
        .filter(label -> labels.indexOf(flow.dominator(label)) > labels.indexOf(label))
        .findFirst()
        .ifPresent(
            early ->
                edits.add(
                    new Edit<>(
                        inOrder(module, early, flow.dominator(early)),
                        inOrder(module, flow.dominator(early), early),
                        0.9,
                        draft ->
                            draft.finish(
                                whole ->
                                    whole.mapFunctions(
                                        each ->
                                            each.id() == function.id()
                                                ? each.with(flow.order())
                                                : each)))));
  }
}
