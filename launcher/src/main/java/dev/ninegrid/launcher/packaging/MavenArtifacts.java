package dev.ninegrid.launcher.packaging;

import dev.ninegrid.launcher.wrapper.Maven;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;

/**
 * The jars that packaging needs but the engine does not have: JavaFX for other systems, and Monocle. They come from
 * Maven's local repository, or else through Maven, so that the user's mirrors and proxies apply.
 */
public record MavenArtifacts(Path localRepository, Path work) {
    private static final String MONOCLE = "org.testfx:openjfx-monocle:17.0.10";
    private static final String COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";

    public static MavenArtifacts ofThisUser(Path work) {
        String usual =
                Path.of(System.getProperty("user.home"), ".m2", "repository").toString();
        return new MavenArtifacts(Path.of(System.getProperty("maven.repo.local", usual)), work);
    }

    /** The part of JavaFX that differs between systems, by Maven's name for the system. */
    Path javaFxFor(String system) throws IOException {
        var properties = new Properties();
        try (InputStream in = MavenArtifacts.class.getResourceAsStream("/javafx.properties")) {
            properties.load(Objects.requireNonNull(in, "javafx.properties"));
        }
        return find(
                "org.openjfx:javafx-graphics:" + properties.getProperty("javafx.version") + ":jar:" + system,
                "The zip needs JavaFX for every system. Check that Maven is installed and can download, or leave out"
                        + " the zip with --only app,server.");
    }

    /** It runs JavaFX with no display. */
    Path monocle() throws IOException {
        return find(MONOCLE, "Check that Maven is installed and can download.");
    }

    /** Takes {@code group:artifact:version}, and perhaps {@code :jar:classifier}. */
    private Path find(String coordinates, String remedy) throws IOException {
        String[] parts = coordinates.split(":", -1);
        String file = parts[1] + "-" + parts[2] + (parts.length > 3 ? "-" + parts[4] : "") + ".jar";
        Path cached = localRepository.resolve(String.join("/", parts[0].replace('.', '/'), parts[1], parts[2], file));
        if (Files.isRegularFile(cached)) {
            return cached;
        }
        Path folder = Files.createDirectories(work.resolve("downloads"));
        try {
            Maven.run(folder, COPY_GOAL, "-Dartifact=" + coordinates, "-DoutputDirectory=.");
        } catch (IOException failure) {
            throw new IOException(
                    "Maven could not fetch " + coordinates + ". " + remedy + "\n" + failure.getMessage(), failure);
        }
        return folder.resolve(file);
    }
}
