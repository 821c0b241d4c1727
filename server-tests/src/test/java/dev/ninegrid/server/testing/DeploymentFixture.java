package dev.ninegrid.server.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** For tests that hold both on a server that runs alone and in a cluster. */
public abstract class DeploymentFixture {
    @TempDir
    Path folder;

    public TestDeployment server;
    public Scenario world;

    public void start(TestDeployment.Kind kind) {
        server = new TestDeployment(kind, folder);
        world = server.world;
    }

    @AfterEach
    void stop() {
        server.close();
    }
}
