package reduce.spirv.text;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.spirv.grammar.Grammar;
import reduce.spirv.grammar.GrammarEntry;
import reduce.spirv.grammar.Op;
import reduce.spirv.model.Header;
import reduce.spirv.model.Instruction;
import reduce.spirv.model.SpirvModule;

/** What a tool's message names in a module: instructions by place, id or name, and opcodes. */
public final class MessageReferences {
  /** The validator calls the place of an instruction its line. */
  private static final Pattern PLACE = Pattern.compile("error: line ([1-9]\\d{0,8}):");

  private static final Pattern OFFSET = Pattern.compile("starting at word (\\d{1,9})");
  private static final Pattern ID =
      Pattern.compile("(?:[%<]|\\b(?:[Ii][Dd]|<id>) '?)(\\d{1,9})\\b|\\b(\\d{1,9})\\[%");
  private static final Pattern NAME = Pattern.compile("%(\\w+) = |'(\\w+)'");

  /** The translator calls the class of OpPhi SPIRVPhi. */
  private static final Pattern OPCODE = Pattern.compile("\\b(?:Op|SPIRV)([A-Z]\\w+)");

  private final Set<Integer> places;
  private final Set<Integer> offsets;
  private final Set<Integer> ids;
  private final Set<String> names;
  private final Set<Integer> opcodes;

  /** The numbers in a line of LLVM IR are no ids. */
  private static final Pattern QUOTED_IR = Pattern.compile("(?m)^ +(?:%\\S+ = )?[a-z]+ .*");

  public MessageReferences(String output) {
    String message = QUOTED_IR.matcher(output).replaceAll("");
    places = numbers(PLACE, message);
    offsets = numbers(OFFSET, message);
    ids = numbers(ID, message);
    names = find(NAME, message).collect(toSet());
    opcodes =
        find(OPCODE, message)
            .flatMap(name -> Grammar.OPCODES.form("Op" + name).stream())
            .map(GrammarEntry::number)
            .collect(toSet());
  }

  private static Stream<String> find(Pattern pattern, String message) {
    return pattern.matcher(message).results().map(m -> m.group(m.group(1) != null ? 1 : 2));
  }

  private static Set<Integer> numbers(Pattern pattern, String message) {
    return new LinkedHashSet<>(find(pattern, message).map(Integer::valueOf).toList());
  }

  public boolean hasOpcode(int opcode) {
    return opcodes.contains(opcode);
  }

  /** The instructions whose place in the module the message gives. */
  List<Instruction> placed(SpirvModule module) {
    List<Instruction> found = new ArrayList<>();
    int offset = Header.WORDS;
    for (Instruction instruction : module.instructions()) {
      if (offsets.isEmpty() ? places.contains(instruction.key()) : offsets.contains(offset)) {
        found.add(instruction);
      }
      offset += instruction.wordCount();
    }
    return found;
  }

  /** The definitions of the ids that the message gives by number. */
  List<Instruction> numbered(SpirvModule module) {
    return ids.stream().flatMap(id -> module.definition(id).stream()).toList();
  }

  /** The instructions that the message points at, the surest first. */
  public List<Instruction> in(SpirvModule module) {
    Set<Instruction> found = new LinkedHashSet<>(placed(module));
    found.addAll(numbered(module));
    if (!names.isEmpty()) {
      Set<String> unseen = new HashSet<>(names);
      module.globals(Op.NAME).stream()
          .filter(name -> unseen.remove(Names.sanitise(name.string())))
          .forEach(name -> module.definition(name.word(0)).ifPresent(found::add));
    }
    return List.copyOf(found);
  }
}
