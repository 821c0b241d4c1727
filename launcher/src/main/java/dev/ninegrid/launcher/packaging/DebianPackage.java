package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Wraps jpackage's app image as a .deb. jpackage's own .deb has no command on the PATH, passes no file from its menu
 * entry, and depends on every library that GTK has on the machine that built it.
 */
record DebianPackage(PackageIdentity identity, Path icon, Path work) {
    private static final String ABOUT_NINEGRID = "A 2D multiplayer world, and a workbench for the netcode under it.";
    private static final Pattern SYSTEM_LIBRARY = Pattern.compile("(\\S+) => (?:/usr)?/lib");
    private static final Pattern OWNER = Pattern.compile("(?m)^(lib[^:, ]+|zlib1g):");

    static boolean canBeBuilt() {
        return Stream.of("dpkg", "dpkg-deb", "ldd").allMatch(ExternalCommand::exists);
    }

    Path writeTo(Path out, Path image) throws IOException {
        Path tree = work.resolve("deb");
        String name = identity.debianName();
        // /usr/games comes last on the PATH, so a game's command never hides another program.
        String command = (identity.isNinegrid() ? "usr/bin/" : "usr/games/") + identity.command();
        var templates = new Templates(identity).with("EXECUTABLE", "/" + command);
        FileTrees.copyContents(image, tree.resolve("opt/" + name));
        FileTrees.copy(icon, tree.resolve("usr/share/icons/hicolor/256x256/apps/" + name + ".png"));
        Path notices = image.resolve("lib/app/" + ThirdPartyNotices.FILE_NAME);
        Path licence = notices.resolveSibling(PackageBuilder.LICENCE);
        FileTrees.copy(notices, tree.resolve("usr/share/doc/" + name + "/" + ThirdPartyNotices.FILE_NAME));
        if (Files.exists(licence)) {
            FileTrees.copy(licence, tree.resolve("usr/share/doc/" + name + "/copyright"));
        }
        // Only Ninegrid opens recordings.
        templates.write(
                identity.isNinegrid() ? "deb/ninegrid.desktop" : "deb/game.desktop",
                tree.resolve("usr/share/applications/" + name + ".desktop"));
        if (identity.isNinegrid()) {
            templates.write("deb/ninegrid.xml", tree.resolve("usr/share/mime/packages/ninegrid.xml"));
        }
        Set<Path> scripts = Set.of(
                templates.write("deb/ninegrid", tree.resolve(command)),
                templates.write("deb/postinst", tree.resolve("DEBIAN/postinst")),
                templates.write("deb/prerm", tree.resolve("DEBIAN/prerm")));

        long bytes = 0;
        for (Path path : FileTrees.walk(tree)) {
            if (!Files.isSymbolicLink(path)) {
                bytes += Files.size(path);
                // Set the permissions explicitly, so that they do not depend on the builder's umask.
                Files.setPosixFilePermissions(
                        path,
                        PosixFilePermissions.fromString(
                                Files.isExecutable(path) || scripts.contains(path) ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
        String architecture =
                new ExternalCommand("dpkg").with("--print-architecture").run().strip();
        templates
                .with("VERSION", identity.version().replace('-', '~'))
                .with("ARCHITECTURE", architecture)
                .with("KILOBYTES", Long.toString(bytes / 1024))
                .with("RUNTIME_LIBRARIES", packagesNeededBy(image.resolve("lib/runtime/lib")))
                .with("ABOUT", identity.isNinegrid() ? ABOUT_NINEGRID : "A multiplayer game.")
                .write("deb/control", tree.resolve("DEBIAN/control"));

        Path deb = out.resolve("%s_%s_%s.deb".formatted(name, identity.version(), architecture));
        // xz, the default, takes several times as long.
        new ExternalCommand("dpkg-deb")
                .with("-Z" + System.getenv().getOrDefault("DPKG_DEB_COMPRESSOR_TYPE", "gzip"))
                .with("--root-owner-group", "--build", tree, deb)
                .run();
        return deb;
    }

    /**
     * The Debian packages that the runtime needs. A distribution's JDK links to system libraries that other JDKs
     * bundle. GTK already depends on the font libraries.
     */
    private static String packagesNeededBy(Path runtimeLibraries) throws IOException {
        String linked = new ExternalCommand("ldd")
                .withAll(Stream.of("server/libjvm.so", "libzip.so", "liblcms.so", "libjavajpeg.so")
                        .map(runtimeLibraries::resolve)
                        .toList())
                .run();
        List<String> patterns = SYSTEM_LIBRARY
                .matcher(linked)
                .results()
                .map(library -> "*-linux-gnu*/" + library.group(1))
                .distinct()
                .toList();
        return OWNER.matcher(new ExternalCommand("dpkg")
                        .with("--search")
                        .withAll(patterns)
                        .run())
                .results()
                .map(owner -> owner.group(1))
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
    }
}
