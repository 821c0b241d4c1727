package dev.ninegrid.launcher.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.TinyMap;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ClusterCommandTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(180)
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
    void stopFailsIfANodeDidNotEndCleanly() throws Exception {
        Path log = folder.resolve("log");
        var command = new AtomicReference<Process>();
        try (var cluster = start(command)) {
            List<ProcessHandle> nodes = command.get().children().toList();
            nodes.forEach(ProcessHandle::destroyForcibly);

            assertEquals(1, cluster.terminate(), Files.readString(log));
            assertTrue(Files.readString(log).contains("node 3 has ended with exit code 137"), Files.readString(log));
        }
    }

    @Test
    @Timeout(180)
    void nodesEndWhenTheCommandIsKilled() throws Exception {
        var command = new AtomicReference<Process>();
        List<ProcessHandle> nodes;
        try (var unused = start(command)) {
            nodes = command.get().children().toList();
        }

        try {
            assertTrue(nodes.size() >= 3, nodes.toString());
            for (ProcessHandle node : nodes) {
                node.onExit().get();
            }
        } finally {
            nodes.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private ServerProcess start(AtomicReference<Process> command) throws Exception {
        return new ServerProcess(
                command::set,
                List.of(),
                folder.resolve("log"),
                "cluster",
                "--port=0",
                "--map",
                TinyMap.write(folder.resolve("tiny.tmx")),
                "--data",
                folder.resolve("data"));
    }
}
