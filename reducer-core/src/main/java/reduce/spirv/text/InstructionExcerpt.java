package reduce.spirv.text;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Block;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** The instruction that a validator rejects, with the others that the broken rule is about. */
public final class InstructionExcerpt {
  private static final int MOST_INSTRUCTIONS = 12;
  private static final int MOST_OPERANDS = 24;
  private static final String GAP = " ".repeat(Printer.OPCODE_COLUMN) + "...\n";

  /** The first error, and the opcode of the instruction that the validator prints below it. */
  private static final Pattern ERROR =
      Pattern.compile(
          "(?s)(error: line \\d+:.*?)(?:\\n  (?:%\\S+ = )?(Op\\w+)|\\n\\n|\\nerror: |\\z)");

  private static final Pattern ABOUT_ORDER =
      Pattern.compile(
          "preced|followed|immediately|(?:first|last) instruction|appear (?:in|within|before|after)"
              + "|must (?:begin|end)|end of block|layout section");
  private static final Pattern ABOUT_FEATURES =
      Pattern.compile("[Cc]apabilit|requires (?:one of|SPIR-V version)");
  private static final Pattern ABOUT_DECORATIONS = Pattern.compile("[Dd]ecorat");

  private final SpirvModule module;

  /** The most telling first, since the rest is cut off. */
  private final Set<Instruction> shown = new LinkedHashSet<>();

  private InstructionExcerpt(SpirvModule module) {
    this.module = module;
  }

  /** Empty if the instruction is not certain, or if the validator has printed all there is. */
  public static String of(SpirvModule module, String output) {
    Matcher error = ERROR.matcher(output);
    if (!error.find()) {
      return "";
    }
    String rule = error.group(1);
    String printed = error.group(2);
    MessageReferences references = new MessageReferences(rule);
    List<Instruction> placed = references.placed(module);
    if (placed.size() != 1 || (printed != null && !placed.get(0).name().equals(printed))) {
      return "";
    }
    Instruction fault = placed.get(0);
    List<Instruction> lines =
        new InstructionExcerpt(module).select(fault, references.numbered(module), rule);
    return printed != null && lines.equals(List.of(fault)) ? "" : print(module, lines);
  }

  private List<Instruction> select(Instruction fault, List<Instruction> named, String rule) {
    List<Instruction> labels = named.stream().filter(each -> each.is(Op.LABEL)).toList();
    // The validator prints a function's head for what is wrong with its blocks.
    if (!fault.is(Op.FUNCTION) || labels.isEmpty()) {
      shown.add(fault);
    }
    named.forEach(this::addNamed);
    if (!labels.isEmpty() && (fault.is(Op.FUNCTION) || fault.is(Op.LABEL))) {
      addControlFlow(named, labels);
    } else if (ABOUT_ORDER.matcher(rule).find()) {
      addNeighbours(fault);
    } else if (rule.contains("Duplicate")) {
      module.globals().stream()
          .filter(other -> other.is(fault.opcode()) && other.operands().equals(fault.operands()))
          .forEach(shown::add);
    } else if (!ABOUT_FEATURES.matcher(rule).find()) {
      if (ABOUT_DECORATIONS.matcher(rule).find()) {
        List.copyOf(shown).forEach(this::addDecorations);
      }
      addDefinitions(fault);
      labels.forEach(label -> blockOf(label).flatMap(Block::terminator).ifPresent(shown::add));
    }
    return shown.stream()
        .filter(instruction -> instruction.equals(fault) || isShort(instruction))
        .limit(MOST_INSTRUCTIONS)
        .sorted(Comparator.comparingInt(Instruction::key))
        .toList();
  }

  /** What a rule says of an entry point is on its OpEntryPoint, and not on its function. */
  private void addNamed(Instruction named) {
    shown.add(
        module.globals(Op.ENTRY_POINT).stream()
            .filter(entry -> entry.word(1) == named.result())
            .findFirst()
            .orElse(named));
  }

  /** The edges into and out of the named blocks, and the uses of the named values in them. */
  private void addControlFlow(List<Instruction> named, List<Instruction> labels) {
    for (Instruction instruction : named) {
      for (Instruction user : module.users(instruction.result())) {
        blockOf(user)
            .filter(
                block ->
                    instruction.is(Op.LABEL) ? !user.is(Op.PHI) : labels.contains(block.label()))
            .ifPresent(block -> shown.addAll(List.of(user, block.label())));
      }
    }
    for (Instruction label : labels) {
      blockOf(label).flatMap(Block::merge).ifPresent(shown::add);
      blockOf(label).flatMap(Block::terminator).ifPresent(shown::add);
    }
  }

  private void addNeighbours(Instruction fault) {
    List<Instruction> all = module.instructions();
    int at = all.indexOf(fault);
    shown.addAll(all.subList(Math.max(0, at - 1), Math.min(all.size(), at + 2)));
    blockOf(fault).map(Block::label).ifPresent(shown::add);
    blockOf(fault)
        .filter(block -> fault.isMerge())
        .flatMap(Block::terminator)
        .ifPresent(shown::add);
  }

  private void addDecorations(Instruction target) {
    module.users(target.result()).stream()
        .filter(user -> !user.decoration().isEmpty())
        .forEach(shown::add);
  }

  /** The result type, the operands, and the types of the operands. */
  private void addDefinitions(Instruction fault) {
    module.definition(fault.type()).ifPresent(shown::add);
    fault.ids().forEach(id -> module.definition(id).ifPresent(shown::add));
    fault.ids().forEach(id -> module.definition(module.typeOf(id)).ifPresent(shown::add));
    if (fault.is(Op.FUNCTION_CALL)) {
      module.function(fault.word(0)).ifPresent(callee -> shown.addAll(callee.parameters()));
    } else if (fault.is(Op.RETURN_VALUE)
        || fault.is(Op.RETURN)
        || fault.is(Op.FUNCTION_PARAMETER)) {
      module.owner(fault).ifPresent(function -> shown.add(function.head()));
    }
  }

  private Optional<Block> blockOf(Instruction instruction) {
    return module.owner(instruction).stream()
        .flatMap(function -> function.blocks().stream())
        .filter(
            block ->
                block.label().equals(instruction) || block.instructions().contains(instruction))
        .findFirst();
  }

  private static boolean isShort(Instruction instruction) {
    return instruction.operands().size() <= MOST_OPERANDS && !instruction.string().contains("\n");
  }

  private static String print(SpirvModule module, List<Instruction> lines) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < lines.size(); at++) {
      boolean followsGap = at > 0 && lines.get(at).key() > lines.get(at - 1).key() + 1;
      text.append(followsGap ? GAP : "").append(Printer.print(module, List.of(lines.get(at))));
    }
    return text.toString().stripTrailing().stripIndent() + "\n";
  }
}
