package reduce.llvm.passes;

import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.engine.Edit;
import reduce.llvm.draft.Draft;
import reduce.llvm.draft.TypeSubstitution;
import reduce.llvm.edit.Change;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Terms;
import reduce.llvm.ir.Type;
import reduce.llvm.ir.Word;
import reduce.llvm.model.IrModule;

/** Reads or writes an image of one dimension in the place of two or three, at a scalar position. */
final class FlattenImages implements IrPass {
  /** An {@code S} would repeat a type by its number, which the lost vector shifts. */
  private static final Pattern ACCESS =
      Pattern.compile(
          "(?<before>@_Z\\d+(?:read|write)_image[a-z]+14ocl_image)[23]"
              + "(?<between>d_\\w\\w(?:11ocl_sampler)?)Dv\\d_(?<after>[^S]+)");

  /** The place of the dimension among the arguments of {@code target("spirv.Image", ...)}. */
  private static final int DIMENSION = 2;

  @Override
  public Stream<Edit<Change>> edits(IrModule module) {
    List<Function> builtins =
        module
            .all(Function.class)
            .filter(function -> function.isBuiltin() && function.name().text().contains("image"))
            .toList();
    Edits edits = new Edits();
    // A second builtin might be given the same image, and would still name its old kind.
    if (builtins.size() == 1) {
      list(builtins.get(0), edits);
    }
    return edits.stream();
  }

  private static void list(Function builtin, Edits edits) {
    Matcher access = ACCESS.matcher(builtin.name().text());
    List<Type> parameters = builtin.type().parameters();
    Type position = parameters.stream().filter(Type::isVector).findFirst().orElse(null);
    if (!access.matches()
        || position == null
        || position.equals(builtin.result())
        || Collections.frequency(parameters, position) > 1) {
      return;
    }
    Symbol flat = new Symbol(access.replaceFirst("${before}1${between}${after}"));
    edits.add(
        builtin,
        flat.text(),
        0.5,
        draft -> {
          draft.substituteType(TypeSubstitution.unwrap(position::equals, 0));
          flatten(parameters.get(0), draft);
          draft.rename(builtin.name(), flat);
        });
  }

  /** An opaque pointer says nothing of its image, and stays. */
  private static void flatten(Type image, Draft draft) {
    if (image instanceof Type.Target target && target.arguments().items().size() > DIMENSION) {
      Type flat =
          new Type.Target(
              target
                  .arguments()
                  .withItems(Terms.with(target.arguments().items(), DIMENSION, new Word("0"))));
      draft.substituteType(TypeSubstitution.swap(image::equals, old -> flat));
    } else if (image instanceof Type.Pointer pointer
        && pointer.pointee() instanceof Type.Named named) {
      Symbol flat = new Symbol(named.name().text().replaceFirst("image[23]d", "image1d"));
      if (!draft.entries().containsKey(flat)) {
        draft.rename(named.name(), flat);
      }
    }
  }
}
