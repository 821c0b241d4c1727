package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Wraps jpackage's app image as a .deb. jpackage's own .deb has no command on the PATH, passes no file from its menu
 * entry, and depends on every library that GTK has on the machine that built it.
 */
record DebianPackage(Checkout checkout, Path legalFiles, Path work) {
    private static final Pattern SYSTEM_LIBRARY = Pattern.compile("(\\S+) => (?:/usr)?/lib");
    private static final Pattern OWNER = Pattern.compile("(?m)^(lib[^:, ]+|zlib1g):");

    Path writeTo(Path out, Path image) throws IOException {
        Path tree = work.resolve("deb");
        FileTrees.copyContents(checkout.file("deb"), tree);
        FileTrees.copyContents(image, tree.resolve("opt/ninegrid"));
        FileTrees.copy(checkout.icon(), tree.resolve("usr/share/icons/hicolor/256x256/apps/ninegrid.png"));
        FileTrees.copy(legalFiles.resolve("LICENSE.txt"), tree.resolve("usr/share/doc/ninegrid/copyright"));
        FileTrees.copy(
                legalFiles.resolve(ThirdPartyNotices.FILE_NAME),
                tree.resolve("usr/share/doc/ninegrid/" + ThirdPartyNotices.FILE_NAME));

        long bytes = 0;
        for (Path path : FileTrees.walk(tree)) {
            if (!Files.isSymbolicLink(path)) {
                bytes += Files.size(path);
                // Set the permissions explicitly, so that they do not depend on the builder's umask.
                Files.setPosixFilePermissions(
                        path, PosixFilePermissions.fromString(Files.isExecutable(path) ? "rwxr-xr-x" : "rw-r--r--"));
            }
        }
        String architecture =
                new ExternalCommand("dpkg").with("--print-architecture").run().strip();
        Path control = tree.resolve("DEBIAN/control");
        Files.writeString(
                control,
                Files.readString(control)
                        .replace("@VERSION@", checkout.version().replace('-', '~'))
                        .replace("@ARCHITECTURE@", architecture)
                        .replace("@KILOBYTES@", Long.toString(bytes / 1024))
                        .replace("@RUNTIME_LIBRARIES@", packagesNeededBy(image.resolve("lib/runtime/lib"))));

        Path deb = out.resolve("ninegrid_%s_%s.deb".formatted(checkout.version(), architecture));
        new ExternalCommand("dpkg-deb")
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
