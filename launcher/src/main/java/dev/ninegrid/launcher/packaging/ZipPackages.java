package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** The two zips for those who have Java: the game for every system, and the server. */
record ZipPackages(PackageIdentity identity, EngineJar engine, Path work) {
    void writeServerTo(Path out, List<Path> contents) throws IOException {
        Path folder = withLaunchers(identity.command() + "-server-" + identity.version(), contents);
        var templates = new Templates(identity);
        templates.write("server/server.json", folder.resolve("server.json"));
        templates.write("server/Dockerfile", folder.resolve("Dockerfile"));
        templates.write("server/dockerignore", folder.resolve(".dockerignore"));
        templates.write("server/ninegrid.service", folder.resolve(identity.command() + ".service"));
        engine.writeServerJar(folder.resolve(identity.jarName()));
        zip(folder, out);
    }

    void writePlayerTo(Path out, List<Path> contents, MavenArtifacts maven) throws IOException {
        Path folder = withLaunchers(identity.command() + "-" + identity.version(), contents);
        new Templates(identity).write("launchers/Ninegrid.command", folder.resolve(finderScript()));
        // These three systems' libraries fit in one jar, which therefore opens by double-click. The other two systems
        // use the same file names for theirs.
        engine.writePortableJar(
                folder.resolve(identity.jarName()),
                List.of(maven.javaFxFor("linux"), maven.javaFxFor("win"), maven.javaFxFor("mac-aarch64")));
        for (String system : List.of("mac", "linux-aarch64")) {
            FileTrees.copy(maven.javaFxFor(system), folder.resolve("javafx/" + system + ".jar"));
        }
        zip(folder, out);
    }

    private String finderScript() {
        return identity.appName(BuildPlatform.MAC) + ".command";
    }

    private Path withLaunchers(String name, List<Path> contents) throws IOException {
        Path folder = work.resolve(name);
        for (Path content : contents) {
            FileTrees.copyContents(content, folder);
        }
        var templates = new Templates(identity);
        templates.write("launchers/ninegrid", folder.resolve(identity.command()));
        templates.write("launchers/ninegrid.cmd", folder.resolve(identity.command() + ".cmd"));
        return folder;
    }

    private void zip(Path folder, Path out) throws IOException {
        Path zip = out.resolve(folder.getFileName() + ".zip");
        Map<String, Boolean> options = Map.of("create", true, "enablePosixFileAttributes", true);
        try (FileSystem files = FileSystems.newFileSystem(zip, options)) {
            Path top = files.getPath("/" + folder.getFileName());
            List<Path> scripts = List.of(top.resolve(identity.command()), top.resolve(finderScript()));
            FileTrees.copyContents(folder, top);
            for (Path path : FileTrees.walk(top)) {
                boolean runs = Files.isDirectory(path) || scripts.contains(path);
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(runs ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
    }
}
