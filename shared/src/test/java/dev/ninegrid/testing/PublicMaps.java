package dev.ninegrid.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Other people's maps, which lie beside the checkout and are no part of it. */
public final class PublicMaps {
    private PublicMaps() {}

    /** Skips the calling test where the maps are absent. */
    public static Path file(String name) {
        Path folder = Path.of(System.getProperty("ninegrid.publicMaps", "../../shared/maps"))
                .normalize();
        assumeTrue(Files.isDirectory(folder), "Skipped: the public test maps are not at " + folder);
        return folder.resolve(name);
    }
}
