package reduce;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("reduce");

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
            "reduce.spirv..",
            "reduce.shell..",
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
}
