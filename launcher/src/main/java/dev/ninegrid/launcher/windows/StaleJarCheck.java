package dev.ninegrid.launcher.windows;

import java.io.File;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells a checkout's {@code ninegrid.cmd} whether to build, since a batch file cannot compare the times of files. */
public final class StaleJarCheck {
    private StaleJarCheck() {}

    /** Runs in the checkout, with the jar as its argument. Exits with 1 if the jar is out of date. */
    public static void main(String[] arguments) {
        System.exit(isStale(new File("."), new File(arguments[0]), System.currentTimeMillis()) ? 1 : 0);
    }

    /**
     * A time in the future is ignored, since no build could catch up with it. Files have such times when they come from
     * a zip that was made in another time zone.
     */
    static boolean isStale(File checkout, File jar, long nowMs) {
        long builtMs = jar.lastModified();
        return Stream.concat(Stream.of(checkout), childrenOf(checkout))
                .flatMap(module -> Stream.of(new File(module, "pom.xml"), new File(module, "src/main")))
                .flatMap(StaleJarCheck::treeOf)
                .mapToLong(File::lastModified)
                .anyMatch(changedMs -> changedMs > builtMs && changedMs <= nowMs);
    }

    /** Folders count too, since deleting a source changes nothing but its folder. */
    private static Stream<File> treeOf(File file) {
        return Stream.concat(Stream.of(file), childrenOf(file).flatMap(StaleJarCheck::treeOf));
    }

    private static Stream<File> childrenOf(File folder) {
        return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
    }
}
