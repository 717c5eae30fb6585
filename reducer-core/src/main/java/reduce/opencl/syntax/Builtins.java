package reduce.opencl.syntax;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What OpenCL's built-in functions return, told from the family that a name belongs to. */
public final class Builtins {
  private static final Pattern WITH_LANES =
      Pattern.compile("((?:convert_|as_)[a-z]+|v(?:load|store)_half)\\d+(_\\w+)?");

  private record Family(Pattern names, Rule rule) {
    Family(String names, Rule rule) {
      this(Pattern.compile(names), rule);
    }
  }

  private interface Rule {
    Type result(MatchResult name, List<Type> arguments);
  }

  private static final List<Family> FAMILIES =
      List.of(
          new Family("(?:convert|as)_([a-z]+\\d*)(?:_\\w+)?", (name, all) -> typeIn(name)),
          new Family("get_\\w+_(?:id|size|groups|offset|dim)", (name, all) -> Type.named("uint")),
          new Family(
              "\\w*barrier|\\w*(?:mem|item)_fence|vstore\\w*|write_image\\w*|atomic_(?:store|init)\\w*",
              (name, all) -> Type.VOID),
          new Family("read_imagef", (name, all) -> Type.named("float4")),
          new Family("read_image(u?)i", (name, all) -> Type.named(name.group(1) + "int4")),
          new Family("vloada?_half(\\d*)", (name, all) -> Type.named("float" + name.group(1))),
          new Family(
              "vload(\\d+)",
              (name, all) -> Type.named(argument(all, 1).target().name() + name.group(1))),
          new Family(
              "any|all|printf|get_image_(?:width|height|depth)|atomic_compare_exchange\\w+",
              (name, all) -> Type.INT),
          new Family(
              "atom(?:ic)?_\\w+",
              (name, all) -> Type.named(argument(all, 0).target().name().replace("atomic_", ""))),
          new Family(
              "dot|(?:fast_)?(?:length|distance)", (name, all) -> argument(all, 0).element()),
          new Family(
              "f?(?:min|max)|clamp|mix|mad|fma|fabs|rotate|(?:bit)?select|c[lt]z|popcount"
                  + "|(?:mul|mad|add|sub)(?:24|_hi|_sat)|r?hadd|floor|ceil|round|rint|trunc|fract"
                  + "|(?:native_|half_)?(?:r?sqrt|a?(?:sin|cos|tan)(?:h|pi|2)?|(?:exp|log)\\d*"
                  + "|pow[nr]?|divide|recip)|fmod|hypot|cross|normalize|sign|copysign|ldexp"
                  + "|(?:sub|work)_group_(?:reduce|scan|broadcast|shuffle)\\w*",
              (name, all) -> argument(all, 0)));

  private Builtins() {}

  /** The scalar builtin for one that has a count of lanes in its name; any other name itself. */
  public static String withoutLanes(String function) {
    Matcher name = WITH_LANES.matcher(function);
    return name.matches() ? name.replaceFirst("$1$2") : function;
  }

  static Type result(String function, List<Type> arguments) {
    for (Family family : FAMILIES) {
      Matcher name = family.names().matcher(function);
      if (name.matches()) {
        Type result = family.rule().result(name, arguments);
        return result.isKnown() ? result : Type.UNKNOWN;
      }
    }
    return Type.UNKNOWN;
  }

  private static Type typeIn(MatchResult name) {
    return Type.named(name.group(1));
  }

  private static Type argument(List<Type> arguments, int index) {
    return index < arguments.size() ? arguments.get(index) : Type.UNKNOWN;
  }
}
