package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A game that runs in one process or in a cluster of several, each on a loopback port. */
final class LocalDeployment implements AutoCloseable {
    final int port;
    final NinegridBots bots;

    private final Path folder;
    private final ServerUnderTest.BenchFolders folders;
    private final Map<String, RunningNode> byRole = new LinkedHashMap<>();
    private final List<ChildProcess> all = new ArrayList<>();
    private final int seedPort = MetricsEndpoint.freePort();

    record RunningNode(ChildProcess process, MetricsEndpoint metrics) {}

    /** With no roles, it is one process. */
    LocalDeployment(Workload load, ServerUnderTest.BenchFolders folders, String... roles) throws IOException {
        this.folders = folders;
        folder = Files.createTempDirectory(folders.scratch(), "site");
        Files.writeString(folder.resolve("town.tmx"), load.tiledMap());
        port = start(roles.length == 0 ? "" : roles[0]);
        bots = new NinegridBots(port, NinegridBots.OPTIONS);
        for (int index = 1; index < roles.length; index++) {
            start(roles[index]);
        }
    }

    /** Returns its port. */
    int start(String roles) throws IOException {
        var metrics = new MetricsEndpoint();
        var flags = new ArrayList<>(List.of("--map=" + folder.resolve("town.tmx"), "--metrics-port=" + metrics.port));
        if (!roles.isEmpty()) {
            flags.addAll(List.of(
                    "--roles=" + roles,
                    "--seeds=127.0.0.1:" + seedPort,
                    "--cluster-port=" + (all.isEmpty() ? seedPort : 0)));
        }
        ChildProcess process = ChildProcess.service(
                folders.root().resolve("launcher/target/ninegrid.jar").toString(),
                "512m",
                "server",
                folder,
                flags.toArray(String[]::new));
        all.add(process);
        byRole.put(roles, new RunningNode(process, metrics));
        return process.port();
    }

    /** The node that was started last with these roles. */
    RunningNode node(String roles) {
        return Objects.requireNonNull(byRole.get(roles));
    }

    @Override
    public void close() {
        bots.close();
        all.forEach(ChildProcess::kill);
    }
}
