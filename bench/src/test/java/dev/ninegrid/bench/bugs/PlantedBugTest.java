package dev.ninegrid.bench.bugs;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PlantedBugTest {
    private static final Path ROOT = Path.of("..");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    /** Each bug is in another file, so one copy can hold them all. */
    @Test
    void everyPatchAppliesAndCompiles() throws IOException {
        var copy = new GemHuntCopy(ROOT, folder);

        for (PlantedBug bug : PlantedBug.values()) {
            copy.plant(bug);
        }

        assertDoesNotThrow(() -> copy.build(CLASS_PATH));
    }
}
