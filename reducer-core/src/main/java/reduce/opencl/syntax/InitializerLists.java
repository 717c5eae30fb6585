package reduce.opencl.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Matches the values in braces with the fields that they initialise. */
public final class InitializerLists {
  private InitializerLists() {}

  /** For the name of each field, the values that it gets by their position. */
  public static Map<Node, List<Node>> valuesOfFields(Node tree) {
    Map<Node, List<Node>> values = new HashMap<>();
    tree.walk(NodeKind.LIST)
        .forEach(
            list -> {
              if (list.parent().is(NodeKind.CAST)) {
                match(list, list.parent().type(), values);
              } else if (list.parent().is(NodeKind.INITIALIZER)) {
                match(list, list.parent().parent().type(), values);
              }
            });
    return values;
  }

  private static void match(Node list, Type type, Map<Node, List<Node>> values) {
    List<Node> fields = type.record().map(Declarations::fields).orElse(List.of());
    for (int i = 0; i < list.children().size(); i++) {
      Node value = list.child(i);
      Type valueType = type.target();
      if (i < fields.size() && !value.is(NodeKind.DESIGNATED)) {
        values.computeIfAbsent(fields.get(i), first -> new ArrayList<>()).add(value);
        valueType = fields.get(i).type();
      }
      if (value.is(NodeKind.LIST)) {
        match(value, valueType, values);
      }
    }
  }
}
