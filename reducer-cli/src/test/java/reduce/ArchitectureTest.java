package reduce;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.implement;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reduce.engine.Signature;
import reduce.oracles.process.Child;
import reduce.oracles.process.Runner;
import reduce.oracles.spi.Tool;
import reduce.workflow.Workflow;
import reduce.workflow.anonymise.Anonymiser;
import reduce.workflow.anonymise.ReducedCase;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("reduce");

  /**
   * The signature's own package, the judge with its recognisers, and what rewords old signatures.
   */
  private static final String[] JUDGE = {
    "reduce.engine",
    "reduce.oracles.judge",
    "reduce.oracles.failure",
    "reduce.workflow.stored.migration"
  };

  @Test
  void dependenciesPointFromCommandsDownToTheEngine() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("commands")
        .definedBy("reduce.commands..")
        .layer("workflow")
        .definedBy("reduce.workflow..")
        .layer("oracles")
        .definedBy("reduce.oracles..")
        .layer("languages")
        .definedBy(
            "reduce.llvm..",
            "reduce.opencl..",
            "reduce.text..",
            "reduce.chains..",
            "reduce.spirv..",
            "reduce.shell..",
            "reduce.words..",
            "reduce.origin..")
        .layer("engine")
        .definedBy("reduce.engine..")
        .whereLayer("commands")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("workflow")
        .mayOnlyBeAccessedByLayers("commands")
        .whereLayer("oracles")
        .mayOnlyBeAccessedByLayers("commands", "workflow")
        .whereLayer("engine")
        .mayNotAccessAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("reduce.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theWorkflowKnowsItsSurroundingsOnlyThroughTheHost() {
    noClasses()
        .that()
        .resideOutsideOfPackage("reduce.commands..")
        .should()
        .callMethod(System.class, "getenv")
        .orShould()
        .callMethod(System.class, "getenv", String.class)
        .check(PRODUCT);
  }

  @Test
  void onlyItsOwnKindKnowsALanguage() {
    noClasses()
        .that()
        .resideInAPackage("reduce.workflow..")
        .and()
        .resideOutsideOfPackage("reduce.workflow.kinds.*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("reduce.llvm..", "reduce.opencl..", "reduce.spirv..", "reduce.text..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheProcessPackageStartsProcesses() {
    noClasses()
        .that()
        .resideOutsideOfPackage("reduce.oracles.process")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.commons.exec..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(ProcessBuilder.class, Process.class)
        .check(PRODUCT);
  }

  @Test
  void onlyCommandsKnowTheCommandLineAndTheLogsBackEnd() {
    noClasses()
        .that()
        .resideOutsideOfPackage("reduce.commands..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("picocli..", "ch.qos.logback..")
        .check(PRODUCT);
  }

  /** The others may print a signature or store it, but they ask the judge what it means. */
  @Test
  void onlyTheJudgeComparesSignaturesOrTestsTheirKind() {
    noClasses()
        .that()
        .resideOutsideOfPackages(JUDGE)
        .should()
        .accessTargetWhere(callOf(Signature.class, "matches|resembles|equals|isHang"))
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackages(JUDGE)
        .and()
        .haveNameNotMatching(".*\\.(FileNames|Fingerprints|IssuePage|JournalFormat|Privacy)")
        .should()
        .accessTargetWhere(callOf(Signature.class, "kind|detail|location|frames"))
        .check(PRODUCT);
  }

  @Test
  void onlyThePublisherPublishesAndOnlyWhatTheAnonymiserHasMade() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(Publisher|PublishedFiles)")
        .should()
        .accessTargetWhere(
            callOf(PRODUCT.get("reduce.workflow.bundle.PublishedFiles").reflect(), "add|write"))
        .check(PRODUCT);
    noClasses()
        .that()
        .doNotBelongToAnyOf(Anonymiser.class)
        .should()
        .accessTargetWhere(callOf(ReducedCase.class, "<init>"))
        .check(PRODUCT);
  }

  @Test
  void nothingKnowsAToolByItsClass() {
    noClasses()
        .that()
        .resideOutsideOfPackages("reduce.oracles.tools", "reduce.oracles.kernel")
        .should()
        .dependOnClassesThat(implement(Tool.class))
        .check(PRODUCT);
    assertThat(PRODUCT.stream().flatMap(type -> type.getInstanceofChecks().stream()))
        .noneMatch(check -> check.getRawType().isAssignableTo(Tool.class));
  }

  @Test
  void migrationsRunOnlyWhereStoredDataIsOpened() {
    noClasses()
        .that()
        .resideOutsideOfPackage("reduce.workflow.stored..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("reduce.workflow.stored.migration")
        .check(PRODUCT);
  }

  @Test
  void noConstructorStartsAProcess() {
    Set<JavaCodeUnit> starters = new HashSet<>();
    Deque<JavaCodeUnit> next = new ArrayDeque<>();
    Stream.of(PRODUCT.get(Runner.class), PRODUCT.get(Child.class))
        .flatMap(type -> type.getMethods().stream())
        .filter(method -> method.getName().matches("run|start"))
        .forEach(next::add);
    while (!next.isEmpty()) {
      JavaCodeUnit starter = next.remove();
      if (starters.add(starter)) {
        starter.getAccessesToSelf().forEach(call -> next.add(call.getOrigin()));
      }
    }

    assertThat(starters)
        .anyMatch(unit -> unit.getOwner().isEquivalentTo(Workflow.class))
        .noneMatch(JavaCodeUnit::isConstructor);
  }

  private static DescribedPredicate<JavaAccess<?>> callOf(Class<?> owner, String methods) {
    return DescribedPredicate.describe(
        "is " + owner.getSimpleName() + "." + methods,
        access ->
            access.getTargetOwner().isEquivalentTo(owner) && access.getName().matches(methods));
  }
}
