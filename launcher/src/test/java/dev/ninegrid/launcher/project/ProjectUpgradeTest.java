package dev.ninegrid.launcher.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.starter.StarterProject;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.StubEngineJar;
import dev.ninegrid.launcher.wrapper.EngineFolder;
import dev.ninegrid.launcher.wrapper.Wrapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectUpgradeTest {
    @TempDir
    private Path folder;

    private Path project;
    private Path pom;
    private EngineBuild first;

    @BeforeEach
    void createProject() throws Exception {
        project = folder.resolve("my game");
        pom = project.resolve("pom.xml");
        first = build("0.9.0", "first");
        StarterProject.write(project, first);
    }

    @Test
    void versionTellsBuildsApart() throws IOException {
        assertEquals(first.version(), build("0.9.0", "first").version());
        assertNotEquals(first.version(), build("0.9.0", "other").version());
    }

    @Test
    void projectHoldsOnlyTheEnginesOwnClassesAndListsItsLibraries() throws IOException {
        EngineFolder engine = EngineFolder.of(project);
        try (var runtime = new ZipFile(
                engine.file(EngineFolder.RUNTIME, first.version(), ".jar").toFile())) {
            assertEquals(
                    List.of("META-INF/MANIFEST.MF", "dev/ninegrid/server/Engine.class"),
                    runtime.stream().map(ZipEntry::getName).toList());
        }
        String libraries = Files.readString(engine.path().resolve(EngineFolder.LIBRARIES_POM));
        assertTrue(libraries.contains("<classifier>linux-x86_64<") && libraries.contains("javafx-base"), libraries);
        assertFalse(libraries.contains("<classifier>mac<"), libraries);
        String api = Files.readString(engine.file(EngineFolder.API, first.version(), ".pom"));
        assertTrue(api.contains("slf4j-api") && !api.contains("netty"), api);
    }

    @Test
    void upgradeChangesOnlyTheVersionAndKeepsAnEditedScript() throws IOException {
        String edited = Files.readString(pom)
                .replace("<modelVersion>", "<!-- 草地 <parent><version>1</version></parent> --><modelVersion>")
                .replace("\n", "\r\n");
        Files.writeString(pom, edited);
        Files.writeString(project.resolve("ninegrid"), "mine");
        String ignored = Files.readString(project.resolve(".gitignore"));
        EngineBuild next = build("0.10.0", "next");

        List<Path> backups = ProjectUpgrade.run(project, next, false);

        assertEquals(edited.replace(first.version(), next.version()), Files.readString(pom));
        assertEquals(List.of(project.resolve("ninegrid.old")), backups);
        assertEquals("mine", Files.readString(backups.get(0)));
        assertEquals(ignored, Files.readString(project.resolve(".gitignore")));
        assertEquals(next.version(), EngineFolder.of(project).version());
        try (Stream<Path> files = Files.walk(project)) {
            assertTrue(files.noneMatch(file -> file.toString().contains(first.version())));
        }
    }

    @Test
    void olderEngineNeedsAFlag() throws IOException {
        EngineBuild older = build("0.8.1", "older");

        IOException refused = assertThrows(IOException.class, () -> ProjectUpgrade.run(project, older, false));
        assertTrue(refused.getMessage().contains("--downgrade"));

        ProjectUpgrade.run(project, older, true);
        assertEquals(older.version(), EngineFolder.of(project).version());
    }

    @Test
    void projectOfTheFirstReleaseIsConvertedByTheJarThatWasCopiedIntoIt() throws IOException {
        Path old = Files.createDirectory(folder.resolve("old"));
        Files.writeString(old.resolve("game.json"), "{}");
        Files.writeString(old.resolve(".gitignore"), "/ninegrid.jar\n/target/");
        Files.copy(Path.of("src/test/compatibility/0.1.0/project-pom.xml"), old.resolve("pom.xml"));
        EngineBuild copied = StubEngineJar.write(old.resolve("ninegrid.jar"), "0.9.0", "first");

        ProjectUpgrade.run(old, copied, false);

        String converted = Files.readString(old.resolve("pom.xml"));
        assertFalse(converted.contains("system") || converted.contains("ninegrid.jar"), converted);
        Stream.of("ninegrid-api", "ninegrid-testkit", "junit-jupiter", "<proc>none", copied.version())
                .forEach(kept -> assertTrue(converted.contains(kept), kept));
        assertEquals(converted, PomUpgrade.apply(converted, copied.version()));
        assertEquals(
                List.of("/ninegrid.jar", "/target/", "!/ninegrid.jar", "!/.ninegrid/"),
                Files.readAllLines(old.resolve(".gitignore")));
    }

    @Test
    void pomThatCannotBeUpgradedLeavesTheProjectAsItWas() throws IOException {
        Files.writeString(pom, Files.readString(pom).replace("ninegrid-game-parent", "studio"));
        EngineBuild next = build("1.0.0", "next");

        IOException refused = assertThrows(IOException.class, () -> ProjectUpgrade.run(project, next, false));

        assertTrue(refused.getMessage().contains("a parent of its own"));
        assertEquals(first.version(), EngineFolder.of(project).version());
    }

    @Test
    void anotherEngineSaysSo() {
        try {
            System.setProperty(Wrapper.VERSION_PROPERTY, "1.0.0-abc");
            String said = CommandRun.of("server", "--game", project).err();
            assertTrue(said.contains("uses Ninegrid " + first.version() + ", but this is 1.0.0-abc"), said);

            System.setProperty(Wrapper.VERSION_PROPERTY, first.version());
            assertFalse(CommandRun.of("server", "--game", project).err().contains("uses Ninegrid"));
        } finally {
            System.clearProperty(Wrapper.VERSION_PROPERTY);
        }
    }

    private EngineBuild build(String release, String code) throws IOException {
        return StubEngineJar.write(Files.createTempFile(folder, "engine", ".jar"), release, code);
    }
}
