package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TinyMap;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The systemd unit and the Dockerfile, as far as they can be tested without systemd and Docker. */
@Tag("slow")
class ServiceFilesTest {
    private static final int LONGEST_STOP_SECONDS = 90;

    @TempDir
    Path files;

    @BeforeEach
    void writeFiles() throws IOException {
        for (String name : List.of("ninegrid.service", "Dockerfile", "server.json")) {
            new Templates(PackageIdentity.ninegrid()).write("server/" + name, files.resolve(name));
        }
    }

    @Test
    void serviceManagersWaitLongerThanTheLongestStop() throws IOException {
        Path unit = files.resolve("ninegrid.service");

        assertTrue(Integer.parseInt(find(unit, "^TimeoutStopSec=(\\d+)$")) > LONGEST_STOP_SECONDS);
        assertTrue(Integer.parseInt(find(unit, "^RestartSec=(\\d+)$")) > 0);
        assertTrue(Integer.parseInt(find(Path.of("../docs/install.md"), "^docker run -d .*--stop-timeout (\\d+)"))
                > LONGEST_STOP_SECONDS);
    }

    /** As a published port does, 127.0.0.2 reaches only what listens on every address. */
    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs all of 127.0.0.0/8.")
    void containersCommandServesHealthAndUdpOnEveryAddress(@TempDir Path folder) throws Exception {
        Path dockerfile = files.resolve("Dockerfile");
        List<String> entryPoint = List.of(new Gson()
                .fromJson(
                        find(dockerfile, "^ENTRYPOINT (.*)").replace("/etc/ninegrid", files.toString()),
                        String[].class));
        ProcessBuilder builder = ServerProcess.launcher(
                Path.of(System.getProperty("java.home")),
                folder,
                entryPoint.subList(1, entryPoint.size()).toArray());
        builder.command()
                .addAll(List.of(
                        "--port=0",
                        "--metrics-port=0",
                        "--data=" + folder.resolve("data"),
                        "--map=" + TinyMap.write(folder.resolve("tiny.tmx"))));
        String[] variable = find(dockerfile, "^ENV (NINEGRID_METRICS.*)").split("=", 2);
        builder.environment().put(variable[0], variable[1]);
        Path log = folder.resolve("log");
        Process server = builder.redirectError(log.toFile()).start();
        try (var connector = new Connector(1)) {
            String listening = server.inputReader(UTF_8).readLine();
            assertTrue(listening != null, Files.readString(log));
            var address = ServerAddress.parse("127.0.0.2" + listening.substring(listening.lastIndexOf(':')));
            var ada = new SocketPlayer(connector, address, Login.guest("Ada"), ClientOptions.PLAIN);
            ada.next(ClientEvent.Joined.class);
            ada.awaitView(view -> ada.client.network().udp() == NetworkStatus.Udp.WORKING);

            var health = (HttpURLConnection)
                    URI.create("http://127.0.0.2:" + find(log, "metrics are on .*:(\\d+)") + "/health")
                            .toURL()
                            .openConnection(Proxy.NO_PROXY);
            assertEquals(200, health.getResponseCode());

            server.destroy();
            assertEquals(0, server.waitFor());
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    private static String find(Path file, String pattern) throws IOException {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(Files.readString(file))
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(file + " has no " + pattern))
                .group(1);
    }
}
