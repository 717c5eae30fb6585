package reduce.spirv.passes;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.engine.Pass;
import reduce.spirv.analysis.FlowGraph;
import reduce.spirv.edit.Change;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Function;
import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;
import reduce.spirv.text.MessageReferences;
import reduce.spirv.text.Printer;

/** Variations: another version or opcode, blocks in dominance order, or no decoration or mode. */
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
        .forEach(function -> reorder(function, edits));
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
      varyUnary(instruction, module, edits);
    }
    module.globals().stream()
        .filter(Vary::isModifier)
        .collect(groupingBy(each -> withoutTarget(each, module), LinkedHashMap::new, toList()))
        .forEach(
            (words, all) ->
                edits.add(
                    new Edit<>(
                        words,
                        "",
                        suspects.of(all) == Suspicion.NONE ? 0.5 : 0.8,
                        draft -> draft.finish(whole -> whole.without(all::contains)))));
    return edits.stream();
  }

  /** A copy of the same operand shows whether the tool rejects the opcode or what it is given. */
  private static void varyUnary(
      Instruction instruction, SpirvModule module, List<Edit<Change>> edits) {
    int type = instruction.operand(0).isId() ? module.typeOf(instruction.word(0)) : 0;
    if (instruction.operands().size() == 1
        && instruction.type() != 0
        && type != 0
        && !instruction.is(Op.COPY_OBJECT)
        && !instruction.is(Op.FUNCTION_CALL)
        && !instruction.name().endsWith("AccessChain")
        && module.owner(instruction).isPresent()
        && (type == instruction.type() || module.users(instruction.result()).isEmpty())) {
      Instruction copy =
          Instruction.of(Op.COPY_OBJECT, type, instruction.result(), instruction.operand(0))
              .withKey(instruction.key());
      edits.add(
          new Edit<>(
              instruction.name(),
              copy.name(),
              0.2,
              draft -> draft.finish(whole -> whole.map(i -> i.equals(instruction) ? copy : i))));
    }
  }

  /** A decoration or an execution mode that can be quoted without an id. */
  private static boolean isModifier(Instruction instruction) {
    return (instruction.isExecutionMode() || !instruction.decoration().isEmpty())
        && instruction.isRegular()
        && instruction.ids().size() == 1
        && !instruction.isDemandedDecoration();
  }

  private static String withoutTarget(Instruction modifier, SpirvModule module) {
    String[] words =
        Printer.print(module, List.of(modifier))
            .strip()
            .split(" ", modifier.isAboutMember() ? 4 : 3);
    return words[words.length - 1];
  }

  private static Instruction withOpcode(Instruction old, GrammarEntry other) {
    return new Instruction(
        old.key(), other.number(), old.type(), old.result(), old.operands(), true);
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

  private static void reorder(Function function, List<Edit<Change>> edits) {
    FlowGraph flow = FlowGraph.of(function);
    List<Integer> labels = function.blocks().stream().map(Block::id).toList();
    if (flow.order().size() == labels.size()
        && labels.stream()
            .skip(1)
            .anyMatch(label -> labels.indexOf(flow.dominator(label)) > labels.indexOf(label))) {
      UnaryOperator<Function> sort =
          each -> each.id() == function.id() ? each.with(flow.order()) : each;
      edits.add(
          new Edit<>(
              "",
              "the blocks in dominance order",
              0.9,
              draft -> draft.finish(whole -> whole.mapFunctions(sort))));
    }
  }
}
