package dev.ninegrid.launcher.play;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The packaged app's AppCDS archive of pre-parsed classes, which speeds up the start. Java 17 accepts an archive only
 * if the jar has the same path and modification time as when it was made, so it must be made after installation.
 */
final class ClassArchive {
    private ClassArchive() {}

    /** If this run could not use the archive, starts a short background process that rebuilds it for the next run. */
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
