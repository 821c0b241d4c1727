package dev.ninegrid.launcher.project;

import static dev.ninegrid.launcher.wrapper.EngineFolder.API;
import static dev.ninegrid.launcher.wrapper.EngineFolder.RUNTIME;
import static dev.ninegrid.launcher.wrapper.EngineFolder.TESTKIT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.launcher.wrapper.EngineFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Writes the files of a project that belong to the engine: {@code .ninegrid}, the wrapper and its scripts. */
public final class ProjectEngine {
    private final Path project;
    private final EngineFolder folder;
    private final EngineBuild build;
    private final Map<Path, byte[]> files = new LinkedHashMap<>();

    private ProjectEngine(Path project, EngineBuild build) {
        this.project = project;
        this.folder = EngineFolder.of(project);
        this.build = build;
    }

    /** Installs a build in place of any other. Returns the backups that it made of scripts that differed. */
    public static List<Path> install(Path project, EngineBuild build) throws IOException {
        var engine = new ProjectEngine(project, build);
        // Everything is read first, since the jar that is read may be the project's, which is replaced.
        engine.addArtifacts();
        engine.addLaunchers();
        List<Path> backups = engine.backUpScripts();
        for (Map.Entry<Path, byte[]> file : engine.files.entrySet()) {
            replace(file.getKey(), file.getValue());
        }
        project.resolve("ninegrid").toFile().setExecutable(true, false);
        engine.configureGit();
        engine.removeOtherBuilds();
        return backups;
    }

    private void addArtifacts() throws IOException {
        for (String artifact : List.of(API, TESTKIT)) {
            for (String ending : List.of(".jar", "-sources.jar", "-javadoc.jar")) {
                addArtifact(artifact, ending, build.kitFile(artifact + ending));
            }
        }
        addArtifact(RUNTIME, ".jar", build.runtimeJar());
        String libraries = build.kitText("libraries.txt");
        String apiLibraries = LibraryList.only(libraries, "org.slf4j:slf4j-api:", "org.jspecify:");
        // Without a provider, tests would lose the log.
        String testLibraries = build.kitText("testkit-libraries.txt") + LibraryList.only(libraries, "ch.qos.logback:");
        addArtifact(API, ".pom", pom(API, LibraryList.toDependencies(apiLibraries, false)));
        addArtifact(TESTKIT, ".pom", pom(TESTKIT, ownDependency(API) + ownDependency(RUNTIME)));
        // Exclusions here could take a library's own dependencies from a game that uses the same library.
        addArtifact(RUNTIME, ".pom", pom(RUNTIME, LibraryList.toDependencies(testLibraries, false)));
        files.put(
                folder.path().resolve(EngineFolder.LIBRARIES_POM),
                filled("libraries.xml", LibraryList.toDependencies(libraries, true)));
        files.put(folder.path().resolve("pom.xml"), filled("parent.xml", ""));
        files.put(folder.versionFile(), (build.version() + "\n").getBytes(UTF_8));
    }

    private void addArtifact(String artifact, String ending, byte[] content) {
        files.put(folder.file(artifact, build.version(), ending), content);
        // Maven warns of a file without this checksum.
        try {
            byte[] hash = MessageDigest.getInstance("SHA-1").digest(content);
            files.put(
                    folder.file(artifact, build.version(), ending + ".sha1"),
                    HexFormat.of().formatHex(hash).getBytes(UTF_8));
        } catch (NoSuchAlgorithmException inEveryJdk) {
            throw new IllegalStateException(inEveryJdk);
        }
    }

    private byte[] pom(String artifact, String dependencies) throws IOException {
        return new String(filled("artifact.xml", dependencies), UTF_8)
                .replace("ARTIFACT", artifact)
                .getBytes(UTF_8);
    }

    private String ownDependency(String artifact) {
        return LibraryList.toDependencies("dev.ninegrid:" + artifact + ":jar:" + build.version() + ":compile", false);
    }

    private byte[] filled(String name, String dependencies) throws IOException {
        return template(name)
                .replace("ENGINE_VERSION", build.version())
                .replace("DEPENDENCIES\n", dependencies)
                .getBytes(UTF_8);
    }

    private void addLaunchers() throws IOException {
        // These override the user's global rules, which often ignore jars or convert line endings.
        files.put(folder.path().resolve(".gitignore"), "!*\n/cache/\n.DS_Store\n".getBytes(UTF_8));
        files.put(folder.path().resolve(".gitattributes"), "* -text\n".getBytes(UTF_8));
        files.put(project.resolve("ninegrid"), template("ninegrid.sh").getBytes(UTF_8));
        files.put(
                project.resolve("ninegrid.cmd"),
                template("ninegrid.cmd").replace("\n", "\r\n").getBytes(UTF_8));
        files.put(project.resolve("ninegrid.jar"), build.wrapperJar());
    }

    private List<Path> backUpScripts() throws IOException {
        var backups = new ArrayList<Path>();
        for (String name : List.of("ninegrid", "ninegrid.cmd")) {
            Path script = project.resolve(name);
            if (Files.exists(script) && !Arrays.equals(Files.readAllBytes(script), files.get(script))) {
                Path backup = project.resolve(name + ".old");
                for (int number = 2; Files.exists(backup); number++) {
                    backup = project.resolve(name + ".old" + number);
                }
                backups.add(Files.copy(script, backup));
            }
        }
        return backups;
    }

    private void configureGit() throws IOException {
        addLines(project.resolve(".gitignore"), List.of("!/ninegrid.jar", "!/.ninegrid/"));
        addLines(
                project.resolve(".gitattributes"),
                List.of("/ninegrid text eol=lf", "/ninegrid.cmd text eol=crlf", "/ninegrid.jar binary"));
    }

    private static void addLines(Path file, List<String> lines) throws IOException {
        // This charset keeps every byte, whatever the file's own is.
        String text = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        var edited = new StringBuilder(text.isEmpty() || text.endsWith("\n") ? text : text + newline);
        lines.stream()
                .filter(line -> text.lines().noneMatch(line::equals))
                .forEach(line -> edited.append(line).append(newline));
        replace(file, edited.toString().getBytes(ISO_8859_1));
    }

    private void removeOtherBuilds() throws IOException {
        try (Stream<Path> all = Files.walk(folder.artifacts())) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                if (files.keySet().stream().noneMatch(kept -> kept.startsWith(path))) {
                    Files.delete(path);
                }
            }
        }
    }

    /** Never writes into the old file, from which a process may be running. */
    static void replace(Path file, byte[] content) throws IOException {
        if (Files.isRegularFile(file)
                && Files.size(file) == content.length
                && Arrays.equals(Files.readAllBytes(file), content)) {
            return;
        }
        Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path partial = file.resolveSibling(file.getFileName() + ".part");
        try {
            Files.move(Files.write(partial, content), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static String template(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(ProjectEngine.class.getResourceAsStream(name), name)) {
            // A checkout on Windows may have converted the line endings.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }
}
