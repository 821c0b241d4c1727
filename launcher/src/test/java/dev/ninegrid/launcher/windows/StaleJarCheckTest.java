package dev.ninegrid.launcher.windows;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaleJarCheckTest {
    // Later than the folders that the test creates.
    private final Instant built = Instant.now().plus(Duration.ofDays(1));

    @TempDir
    private Path checkout;

    @ParameterizedTest
    @CsvSource({
        "shared/src/main/java/A.java, -1, false",
        "shared/src/main/java/A.java, 1, true",
        "shared/pom.xml, 1, true",
        "pom.xml, 1, true",
        "shared/src/test/java/ATest.java, 1, false",
        "shared/src/main/java/FromTheFuture.java, 3, false"
    })
    void twoHoursAfterTheBuild(String file, int changedAfterHours, boolean stale) throws IOException {
        Path jar = create("launcher/target/ninegrid.jar", built);
        create(file, built.plus(Duration.ofHours(changedAfterHours)));

        assertEquals(
                stale,
                StaleJarCheck.isStale(
                        checkout.toFile(),
                        jar.toFile(),
                        built.plus(Duration.ofHours(2)).toEpochMilli()));
    }

    private Path create(String name, Instant changed) throws IOException {
        Path file = checkout.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setLastModifiedTime(Files.createFile(file), FileTime.from(changed));
    }
}
