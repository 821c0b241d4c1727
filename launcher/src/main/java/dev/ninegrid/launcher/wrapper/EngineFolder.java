package dev.ninegrid.launcher.wrapper;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The layout of {@code .ninegrid}, the folder in which a project keeps its engine. */
public record EngineFolder(Path path) {
    public static final String NAME = ".ninegrid";
    public static final String API = "ninegrid-api";
    public static final String TESTKIT = "ninegrid-testkit";
    public static final String RUNTIME = "ninegrid-runtime";
    public static final String LIBRARIES_POM = "libraries.xml";

    /** The path of Ninegrid's group in any Maven repository. */
    static final String GROUP = "dev/ninegrid";

    public static EngineFolder of(Path project) {
        return new EngineFolder(project.resolve(NAME));
    }

    public Path versionFile() {
        return path.resolve("version");
    }

    public String version() throws IOException {
        String version = Files.isRegularFile(versionFile())
                ? Files.readString(versionFile()).strip()
                : "";
        if (!version.matches("\\d[\\w.-]{0,99}")) {
            throw damagedAt(versionFile());
        }
        return version;
    }

    public Path artifacts() {
        return path.resolve("repository").resolve(GROUP);
    }

    /** An artifact's file with an ending such as {@code .pom} or {@code -sources.jar}. */
    public Path file(String artifact, String version, String ending) {
        return artifacts().resolve(artifact).resolve(version).resolve(artifact + "-" + version + ending);
    }

    /** What is worked out on each computer. Git ignores it. */
    public Path cache() {
        return path.resolve("cache");
    }

    static IOException damagedAt(Path file) {
        return new IOException(file + " is missing or damaged. Restore it from version control,"
                + " or run 'ninegrid upgrade' on the project with a full copy of Ninegrid.");
    }
}
