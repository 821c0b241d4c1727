package dev.ninegrid.launcher.play;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The packaged app's AppCDS archive, which holds its classes ready parsed. Java 17 accepts one only for the jar at the
 * path and date that it was made for, so it has to be made where the app is installed.
 */
final class ClassArchive {
    private ClassArchive() {}

    /** If this run had to do without, has one made for the next, by a process that ends in a few seconds. */
    static void renewIfUnused() {
        String named = System.getProperty("ninegrid.classArchive");
        if (named == null || System.getProperty("java.vm.info", "").contains("sharing")) {
            return;
        }
        Path archive = Path.of(named);
        if (!Files.isWritable(archive.resolveSibling("."))) {
            return;
        }
        try {
            new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xshare:dump",
                            "-XX:SharedClassListFile=" + archive.resolveSibling("classes.txt"),
                            "-XX:SharedArchiveFile=" + archive,
                            "-cp",
                            System.getProperty("java.class.path"))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
        } catch (IOException failure) {
            System.err.println("The next start will be as slow as this one: " + failure.getMessage());
        }
    }
}
