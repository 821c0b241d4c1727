package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The two zips for those who have Java: the game for every system, and the server. */
record ZipPackages(Checkout checkout, Path legalFiles, Path work) {
    private static final Set<String> PROGRAMS = Set.of("ninegrid", "Ninegrid.command");

    List<Path> writeTo(Path out) throws IOException {
        List<Path> windowLibraries = ThirdPartyLibrary.jarsOf(checkout, "org.openjfx", "io.github.mkpaz");
        Path server = withLaunchers("ninegrid-server-" + checkout.version());
        FileTrees.copyContents(checkout.file("server"), server);
        Path serverJar = Files.copy(checkout.jar(), server.resolve("ninegrid.jar"));
        JarEditor.remove(serverJar, windowLibraries);

        Path game = withLaunchers("ninegrid-" + checkout.version());
        Files.copy(checkout.file("Ninegrid.command"), game.resolve("Ninegrid.command"));
        // These three systems' libraries fit in one jar, which therefore opens by double-click. The other two systems
        // use the same file names for theirs.
        JarEditor.add(
                Files.copy(serverJar, game.resolve("ninegrid.jar")),
                Stream.concat(
                                Stream.of("linux", "win", "mac-aarch64").map(checkout::javaFxFor),
                                windowLibraries.stream())
                        .toList(),
                name -> true);
        for (String system : List.of("mac", "linux-aarch64")) {
            FileTrees.copy(checkout.javaFxFor(system), game.resolve("javafx/" + system + ".jar"));
        }
        return List.of(zip(game, out), zip(server, out));
    }

    private Path withLaunchers(String name) throws IOException {
        Path folder = work.resolve(name);
        FileTrees.copyContents(legalFiles, folder);
        FileTrees.copyContents(checkout.file("launchers"), folder);
        return folder;
    }

    private static Path zip(Path folder, Path out) throws IOException {
        Path zip = out.resolve(folder.getFileName() + ".zip");
        // Nearly all of it is jars, which are compressed already.
        Map<String, Boolean> options = Map.of("create", true, "noCompression", true, "enablePosixFileAttributes", true);
        try (FileSystem files = FileSystems.newFileSystem(zip, options)) {
            Path top = files.getPath("/" + folder.getFileName());
            FileTrees.copyContents(folder, top);
            for (Path path : FileTrees.walk(top)) {
                boolean runs = Files.isDirectory(path) || PROGRAMS.contains(String.valueOf(path.getFileName()));
                Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(runs ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
        return zip;
    }
}
