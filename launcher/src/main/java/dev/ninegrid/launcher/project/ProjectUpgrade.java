package dev.ninegrid.launcher.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ninegrid.game.GameData;
import dev.ninegrid.launcher.wrapper.EngineFolder;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Moves a project to another build of the engine. If it is interrupted, running it again completes it. */
final class ProjectUpgrade {
    private ProjectUpgrade() {}

    /** Returns the backups that were made of scripts. */
    static List<Path> run(Path project, EngineBuild build, boolean allowOlder) throws IOException {
        if (!Files.isRegularFile(project.resolve(GameData.FILE))) {
            throw new IOException("There is no " + project.resolve(GameData.FILE) + ". Give a project's folder.");
        }
        Optional<String> recorded = recordedVersion(project);
        if (!allowOlder && recorded.isPresent() && isNewer(recorded.get(), build.version())) {
            throw new IOException(
                    "The project uses Ninegrid %s, which is newer than this one, %s. To go back, add --downgrade."
                            .formatted(recorded.get(), build.version()));
        }
        try {
            // A Gradle project has no POM, and reads the version from .ninegrid.
            Path pom = project.resolve("pom.xml");
            // This charset keeps every byte, whatever the file's own is.
            String edited =
                    Files.exists(pom) ? PomUpgrade.apply(Files.readString(pom, ISO_8859_1), build.version()) : null;
            List<Path> backups = ProjectEngine.install(project, build);
            if (edited != null) {
                ProjectEngine.replace(pom, edited.getBytes(ISO_8859_1));
            }
            return backups;
        } catch (FileSystemException refused) {
            throw new IOException(
                    "Cannot change " + refused.getFile() + ". Check its permissions, stop the game if it is running,"
                            + " and upgrade again with a Ninegrid that is outside the project.",
                    refused);
        }
    }

    /** Empty for a project of 0.1.0, and for a damaged record, which an upgrade repairs. */
    static Optional<String> recordedVersion(Path project) {
        try {
            return Optional.of(EngineFolder.of(project).version());
        } catch (IOException none) {
            return Optional.empty();
        }
    }

    private static boolean isNewer(String version, String other) {
        return Arrays.compare(numbersOf(version), numbersOf(other)) > 0;
    }

    private static int[] numbersOf(String version) {
        return Pattern.compile("\\d{1,9}")
                .matcher(version.replaceFirst("-.*", ""))
                .results()
                .mapToInt(number -> Integer.parseInt(number.group()))
                .toArray();
    }
}
