package dev.ninegrid.fx.testing;

import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a game of its own, with no bots. */
@Tag("slow")
public abstract class WindowFixture {
    @TempDir
    public Path folder;

    public WindowHarness harness;

    @BeforeEach
    void startGame() throws TimeoutException {
        harness = new WindowHarness(folder, 0);
    }

    @AfterEach
    void stopGame() {
        harness.close();
    }
}
