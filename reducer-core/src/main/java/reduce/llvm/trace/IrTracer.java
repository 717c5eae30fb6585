package reduce.llvm.trace;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import reduce.llvm.ir.BracketedList;
import reduce.llvm.ir.Definition;
import reduce.llvm.ir.Entity;
import reduce.llvm.ir.Entry;
import reduce.llvm.ir.Function;
import reduce.llvm.ir.Instruction;
import reduce.llvm.ir.Operation;
import reduce.llvm.ir.Symbol;
import reduce.llvm.ir.Term;
import reduce.llvm.ir.Variable;
import reduce.llvm.model.IrModule;
import reduce.llvm.passes.Suspects;
import reduce.origin.Lines;
import reduce.origin.OriginTrace;
import reduce.origin.Shortlist;
import reduce.origin.SourceLocation;
import reduce.origin.SourceLocation.Role;

/** Traces a reduced module back. It parses only the bodies that the result has some of. */
public final class IrTracer {
  /** Named metadata that states a version, a source language, or the features that are enabled. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)!.*(?:version|\\.ver$|source|generator|model|extension|capabilit|features|options|enable).*");

  private static final int MOST_CALLERS = 3;

  private final IrModule original;
  private final IrModule result;
  private final Lines lines;
  private final TriggerWeights weights;
  private final DebugSpots debug;
  private final NavigableMap<Integer, Function> functionsByOffset = new TreeMap<>();
  private final Map<Symbol, Map<Integer, Instruction>> instructionsByOffset = new HashMap<>();
  private final Shortlist shortlist = new Shortlist();

  private IrTracer(String text, IrModule original, IrModule result, String failure) {
    this.original = original;
    this.result = result;
    this.lines = new Lines(text);
    this.weights = new TriggerWeights(new Suspects(failure));
    this.debug = new DebugSpots(original);
    original.functions().forEach(f -> functionsByOffset.put(original.entry(f).offset(), f));
  }

  /**
   * The likeliest places of the trigger.
   *
   * @param text what the original was parsed from
   * @param result what edits have made of the original
   * @param failure what the tool printed on the original
   */
  public static List<OriginTrace> trace(
      String text, IrModule original, IrModule result, String failure) {
    IrTracer tracer = new IrTracer(text, original, result, failure);
    result.functions().flatMap(f -> f.instructions().stream()).forEach(tracer::offer);
    Set<Symbol> used =
        result.entries().values().stream()
            .flatMap(entry -> entry.references().stream())
            .collect(toSet());
    result.entities().forEach(entity -> tracer.offer(entity, used.contains(entity.name())));
    return tracer.shortlist.trails();
  }

  private void offer(Instruction now) {
    Map.Entry<Integer, Function> home = functionsByOffset.floorEntry(now.offset());
    Instruction was = home == null ? null : instructionsOf(home.getValue()).get(now.offset());
    if (home != null && was != null) {
      Function function = home.getValue();
      shortlist.add(function.name(), weights.of(now, was), () -> trail(function, was));
    }
  }

  private Map<Integer, Instruction> instructionsOf(Function function) {
    return instructionsByOffset.computeIfAbsent(
        function.name(),
        name -> {
          Map<Integer, Instruction> all = new HashMap<>();
          function.instructions().forEach(each -> all.put(each.offset(), each));
          return all;
        });
  }

  private void offer(Entity now, boolean isUsed) {
    Symbol name = result.formerName(now.name());
    Entry entry = original.entries().get(name);
    if (entry == null || !kindOf(entry.entity()).equals(kindOf(now))) {
      return;
    }
    Entity was = entry.entity();
    if (isSetting(was)) {
      shortlist.addSetting(weights.of(now, name), () -> trail(was));
    } else if (!(now instanceof Function function)) {
      shortlist.add(
          name.isMetadata() ? Role.METADATA : name, weights.of(now, name), () -> trail(was));
    } else if (function.isDefined()) {
      double weight = weights.ofHead(function, name);
      if (weight >= Shortlist.NAMED) {
        structureWithNamedType(was)
            .ifPresent(type -> shortlist.add(type.name(), weight, () -> trail(type)));
      }
      shortlist.add(name, weight, () -> trail(was));
    } else if (!isUsed) {
      shortlist.add(name, weights.ofUnused(function, name), () -> firstUse(was));
    }
  }

  private static boolean isSetting(Entity entity) {
    return SETTING.matcher(entity.name().text()).matches()
        || kindOf(entity).equals("DICompileUnit");
  }

  /** An edit may give a new node the number of one that is gone. */
  private static String kindOf(Entity entity) {
    return entity instanceof Definition definition
            && entity.name().isMetadata()
            && definition.value() instanceof BracketedList node
        ? node.kind()
        : "";
  }

  /** The search writes structures out, so the result no longer has the name. */
  private Optional<Entity> structureWithNamedType(Entity function) {
    return original
        .reachableFrom(original.references(function.name()).stream().filter(Symbol::isType))
        .stream()
        .flatMap(type -> original.find(Entity.class, type).stream())
        .filter(weights::hasNamedType)
        .findFirst();
  }

  /** The first call of a function, unless that would be a guess among callers. */
  private OriginTrace firstUse(Entity declared) {
    Map<String, OriginTrace> byCaller = new LinkedHashMap<>();
    for (Entity user : original.referrers(Set.of(declared.name()))) {
      if (user instanceof Function caller && byCaller.size() <= MOST_CALLERS) {
        caller.instructions().stream()
            .filter(instruction -> instruction.operation().calls(declared.name()))
            .findFirst()
            .map(call -> trail(caller, call))
            .ifPresent(trail -> byCaller.putIfAbsent(trail.spots().get(0).name(), trail));
      }
    }
    return byCaller.isEmpty() || byCaller.size() > MOST_CALLERS
        ? trail(declared)
        : byCaller.values().iterator().next();
  }

  private OriginTrace trail(Function function, Instruction instruction) {
    Operation operation = instruction.operation();
    String code =
        operation.opcode()
            + operation.callee().map(name -> " " + QuotedText.plain(name)).orElse("");
    List<SourceLocation> spots = new ArrayList<>(debug.ofInstruction(operation.tail()));
    if (spots.isEmpty()) {
      spots.add(
          SourceLocation.inInput(
              Role.FUNCTION, QuotedText.plain(function.name()), lines.at(instruction.offset())));
      debug.ofGlobal(Role.HEAD, function.suffix()).ifPresent(spots::add);
    }
    return new OriginTrace(spots, code);
  }

  private OriginTrace trail(Entity entity) {
    Symbol name = entity.name();
    if (entity instanceof Function function) {
      return declared(Role.FUNCTION, entity, function.suffix());
    } else if (entity instanceof Variable variable) {
      return declared(Role.VARIABLE, entity, variable.suffix());
    } else if (name.isMetadata()) {
      Stream<String> tag =
          original.node(name).flatMap(node -> node.field("tag")).map(Term::text).stream();
      return OriginTrace.of(
          Optional.of(name)
              .filter(node -> kindOf(entity).startsWith("DI"))
              .flatMap(debug::ofNode)
              .orElseGet(() -> inInput(Role.METADATA, name.text(), entity)),
          tag.findFirst().orElse(kindOf(entity)));
    }
    String plain = name.isDirective() ? "" : QuotedText.plain(name);
    return OriginTrace.of(inInput(name.isType() ? Role.TYPE : Role.FUNCTION, plain, entity), "");
  }

  private OriginTrace declared(Role role, Entity global, List<Term> modifiers) {
    return OriginTrace.of(
        debug
            .ofGlobal(role, modifiers)
            .orElseGet(() -> inInput(role, QuotedText.plain(global.name()), global)),
        "");
  }

  private SourceLocation inInput(Role role, String name, Entity entity) {
    return SourceLocation.inInput(role, name, lines.at(original.entry(entity).offset()));
  }
}
