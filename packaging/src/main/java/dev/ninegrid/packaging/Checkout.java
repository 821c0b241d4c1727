package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.Path;
import java.util.jar.JarFile;

/** Where the sources are, and what Maven has built from them. */
public record Checkout(Path root) {
    public Path jar() {
        return root.resolve("launcher/target/ninegrid.jar");
    }

    String version() throws IOException {
        try (var jar = new JarFile(jar().toFile())) {
            return jar.getManifest().getMainAttributes().getValue("Implementation-Version");
        }
    }

    Path icon() {
        return root.resolve("assets/src/main/resources/dev/ninegrid/assets/icon.png");
    }

    /** A launcher, a menu entry or another file that is shipped as it is written. */
    Path file(String name) {
        return root.resolve("packaging/files").resolve(name);
    }

    Path built(String name) {
        return root.resolve("packaging/target").resolve(name);
    }

    /** The part of JavaFX that differs between systems, by Maven's name for the system. */
    Path javaFxFor(String system) {
        return built("javafx/javafx-graphics-" + system + ".jar");
    }
}
