package reduce.spirv.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import reduce.spirv.grammar.Op;

/**
 * The instructions from an OpFunction to its end.
 *
 * @param prelude the parameters, and whatever else stands before the first label
 * @param end the OpFunctionEnd, which a damaged module may lack
 */
public record Function(
    Instruction head, List<Instruction> prelude, List<Block> blocks, List<Instruction> end) {

  /** Groups instructions that start with an OpFunction. */
  public static Function of(List<Instruction> all) {
    int stop = all.get(all.size() - 1).is(Op.FUNCTION_END) ? all.size() - 1 : all.size();
    List<Block> blocks = new ArrayList<>();
    int next = stop;
    for (int i = stop - 1; i > 0; i--) {
      if (all.get(i).is(Op.LABEL)) {
        blocks.add(new Block(all.get(i), all.subList(i + 1, next)));
        next = i;
      }
    }
    Collections.reverse(blocks);
    return new Function(all.get(0), all.subList(1, next), blocks, all.subList(stop, all.size()));
  }

  public int id() {
    return head.result();
  }

  public int returnType() {
    return head.type();
  }

  public boolean hasBody() {
    return !blocks.isEmpty();
  }

  public List<Instruction> parameters() {
    return prelude.stream().filter(i -> i.is(Op.FUNCTION_PARAMETER)).toList();
  }

  /** The instructions of its blocks, without labels, merge instructions and terminators. */
  public List<Instruction> body() {
    return blocks.stream().flatMap(block -> block.body().stream()).toList();
  }

  public List<Instruction> instructions() {
    List<Instruction> all = new ArrayList<>();
    all.add(head);
    all.addAll(prelude);
    for (Block block : blocks) {
      all.add(block.label());
      all.addAll(block.instructions());
    }
    all.addAll(end);
    return all;
  }

  public Function with(List<Block> others) {
    return new Function(head, prelude, others, end);
  }
}
