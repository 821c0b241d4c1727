package dev.ninegrid.launcher;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.ninegrid.client.Connector;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.ninegrid");

    @Test
    void importsPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitectureIgnoring("dev.ninegrid")
                .layer("launcher")
                .definedBy("dev.ninegrid.launcher..")
                .layer("window")
                .definedBy("dev.ninegrid.fx..")
                .layer("server")
                .definedBy("dev.ninegrid.server..")
                .layer("testkit")
                .definedBy("dev.ninegrid.testkit..")
                .layer("simulation")
                .definedBy("dev.ninegrid.simulation..")
                .layer("api")
                .definedBy("dev.ninegrid.api..")
                .layer("game")
                .definedBy("dev.ninegrid.game..")
                .layer("assets")
                .definedBy("dev.ninegrid.assets..")
                .layer("client")
                .definedBy("dev.ninegrid.client..")
                .layer("diagnostics")
                .definedBy("dev.ninegrid.diagnostics..")
                .layer("journal")
                .definedBy("dev.ninegrid.journal..")
                .layer("protocol")
                .definedBy("dev.ninegrid.protocol..")
                .layer("move")
                .definedBy("dev.ninegrid.move..")
                .layer("map")
                .definedBy("dev.ninegrid.map..")
                .layer("nav")
                .definedBy("dev.ninegrid.nav..")
                .layer("io")
                .definedBy("dev.ninegrid.io..")
                .layer("text")
                .definedBy("dev.ninegrid.text..")
                .layer("world")
                .definedBy("dev.ninegrid.world..")
                .whereLayer("launcher")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("window")
                .mayOnlyBeAccessedByLayers("launcher")
                .whereLayer("testkit")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("simulation")
                .mayOnlyBeAccessedByLayers("launcher", "testkit")
                .whereLayer("server")
                .mayOnlyBeAccessedByLayers("launcher", "testkit", "simulation")
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .whereLayer("game")
                .mayOnlyAccessLayers("io", "protocol", "text", "world")
                .whereLayer("assets")
                .mayOnlyAccessLayers("api")
                .whereLayer("assets")
                .mayOnlyBeAccessedByLayers("launcher")
                .whereLayer("client")
                .mayOnlyBeAccessedByLayers("launcher", "window", "simulation")
                .whereLayer("diagnostics")
                .mayOnlyAccessLayers("journal", "io", "protocol", "text", "world")
                .whereLayer("journal")
                .mayOnlyAccessLayers("protocol", "text", "world")
                .whereLayer("protocol")
                .mayOnlyAccessLayers("move", "text", "world")
                .whereLayer("move")
                .mayOnlyAccessLayers("nav", "world")
                .whereLayer("map")
                .mayOnlyAccessLayers("io", "text", "world")
                .whereLayer("nav")
                .mayOnlyAccessLayers("world")
                .whereLayer("io")
                .mayOnlyAccessLayers("text")
                .whereLayer("text")
                .mayNotAccessAnyLayer()
                .whereLayer("world")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        // Connector must stay beside the other promised client types, yet it creates their implementations, which use
        // them.
        slices().matching("dev.ninegrid.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(belongToAnyOf(Connector.class), alwaysTrue())
                .check(PRODUCT);
    }

    @Test
    void gateAndZoneKnowOnlyEachOthersMessages() {
        String gate = "dev.ninegrid.server.gate..";
        String zone = "dev.ninegrid.server.zone..";
        noClasses()
                .that()
                .resideInAPackage(gate)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(zone)
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage(zone)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(gate)
                .check(PRODUCT);
    }

    @Test
    void theZoneAndTheGameKeepTheirMutableFieldsPrivate() {
        fields().that()
                .areDeclaredInClassesThat()
                .resideInAnyPackage("dev.ninegrid.server.zone..", "dev.ninegrid.server.game..")
                .and()
                .areDeclaredInClassesThat()
                .areTopLevelClasses()
                .and()
                .areNotFinal()
                .should()
                .bePrivate()
                .check(PRODUCT);
    }

    @Test
    void onlyTheWindowUsesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ninegrid.fx..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCT);
    }

    @Test
    void gateZoneAndRealmReachTheDirectoryOnlyThroughLinks() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.ninegrid.server.gate..", "dev.ninegrid.server.zone..", "dev.ninegrid.server.realm..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.ninegrid.server.directory..", "dev.ninegrid.server.cluster..")
                .check(PRODUCT);
    }

    @Test
    void directoryIsTheSameForOneServerAndACluster() {
        noClasses()
                .that()
                .resideInAPackage("dev.ninegrid.server.directory..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.ninegrid.server.gate..", "dev.ninegrid.server.cluster..")
                .check(PRODUCT);
    }

    @Test
    void clusterRolesKnowOnlyEachOthersMessages() {
        slices().matching("dev.ninegrid.server.cluster.(*)..")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void onlyTheClusterTransportUsesPekko() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ninegrid.server.cluster.pekko..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.pekko..", "scala..")
                .check(PRODUCT);
    }

    /** It does so only when it is set up as a node, so a single server never loads Pekko. */
    @Test
    void onlyGameServerStartsThePekkoTransport() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.ninegrid.server.cluster.pekko..")
                .and()
                .doNotHaveFullyQualifiedName("dev.ninegrid.server.GameServer")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.ninegrid.server.cluster.pekko..")
                .check(PRODUCT);
    }

    @Test
    void theWorldReadsNoClockAndNoFile() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.ninegrid.world..", "dev.ninegrid.move..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.(lang\\.System|time\\.(Clock|Instant)|util\\.[rR]andom.*|n?io\\..*|net\\..*)")
                .check(PRODUCT);
    }

    @Test
    void thereIsNoStaticState() {
        fields().that()
                .areStatic()
                .and()
                .areDeclaredInClassesThat()
                .resideOutsideOfPackage("dev.ninegrid.protocol.wire")
                .should()
                .beFinal()
                .check(PRODUCT);
    }

    @Test
    void everyPackageIsNullMarked() {
        classes()
                .that()
                .haveSimpleName("package-info")
                .should()
                .beAnnotatedWith(NullMarked.class)
                .check(PRODUCT);
    }

    @Test
    void chatServiceKnowsNothingOfTheGame() {
        classes()
                .that()
                .resideInAnyPackage("dev.ninegrid.server.chat..", "dev.ninegrid.server.net..")
                .should()
                .onlyDependOnClassesThat(resideOutsideOfPackage("dev.ninegrid..")
                        .or(resideInAnyPackage(
                                "dev.ninegrid.server.chat..",
                                "dev.ninegrid.server.net..",
                                "dev.ninegrid.protocol..",
                                "dev.ninegrid.text..",
                                "dev.ninegrid.io..")))
                .check(PRODUCT);
    }
}
