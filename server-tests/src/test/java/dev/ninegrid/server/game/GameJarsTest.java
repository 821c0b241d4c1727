package dev.ninegrid.server.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.game.GameException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameJarsTest {
    @TempDir
    private Path folder;

    private long seconds = 1_000_000_000;

    @Test
    void newestJarOfRulesIsUsedWithTheLibrariesThatItNames() throws Exception {
        jar("target/game-1.jar", "");
        jar("build/libs/game-3.jar", "");
        Path newest = jar("build/libs/game-2.jar", "libraries/a%20b-2.jar ../../target/game-1.jar other.jar");
        jar("build/libs/game-2-sources.jar", "");
        jar("build/libs/game-2-javadoc.jar", "");
        jar("build/libs/libraries/a b-1.jar", "");
        Path library = jar("build/libs/libraries/a b-2.jar", "");
        Path copied = jar("lib/copied.jar", "");

        assertEquals(List.of(newest, library, copied), GameJars.require(folder));
    }

    @ParameterizedTest
    @CsvSource({
        "pom.xml, mvn package",
        "build.gradle, gradle build",
        "build.gradle.kts, gradle build",
        "src/main/java, put their jar in"
    })
    void missingJarIsReportedWithItsRemedy(String marker, String remedy) throws IOException {
        Files.createDirectories(folder.resolve(marker));
        jar("build/libs/game-sources.jar", "");

        assertTrue(problem().contains("there is no jar") && problem().contains(remedy), problem());
    }

    @Test
    void missingLibraryIsNamed() throws IOException {
        jar("target/game.jar", "libraries/dice.jar");

        assertTrue(problem().contains("dice.jar is missing"), problem());
    }

    @Test
    void gradleProjectMayCopyItsJarIntoLib() throws Exception {
        Files.createFile(folder.resolve("build.gradle"));

        assertEquals(List.of(jar("lib/game.jar", "")), GameJars.require(folder));
    }

    private String problem() {
        return assertThrows(GameException.class, () -> GameJars.require(folder)).getMessage();
    }

    /** Each jar is newer than the one before. */
    private Path jar(String name, String classPath) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Class-Path", classPath);
        Path jar = folder.resolve(name);
        Files.createDirectories(jar.getParent());
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        seconds += 10;
        return Files.setLastModifiedTime(jar, FileTime.fromMillis(seconds * 1000));
    }
}
