package dev.ninegrid.server;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that hold both on a server that runs alone and in a cluster. */
abstract class DeploymentTest {
    @TempDir
    Path folder;

    Deployment server;
    Scenario world;

    void start(Deployment.Kind kind) {
        server = new Deployment(kind, folder);
        world = server.world;
    }

    @AfterEach
    void stop() {
        server.close();
    }
}
