package dev.ninegrid.launcher.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.client.status.NetworkStatus;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real servers behind a real HAProxy, with the configuration that the docs give. All sockets are on loopback. */
@EnabledIfEnvironmentVariable(
        named = HaproxyTest.HAPROXY,
        matches = ".+",
        disabledReason = "Set " + HaproxyTest.HAPROXY + " to HAProxy's path.")
@EnabledOnOs(value = OS.LINUX, disabledReason = "It needs all of 127.0.0.0/8.")
@Tag("slow")
class HaproxyTest {
    static final String HAPROXY = "NINEGRID_TEST_HAPROXY";

    /** The balancer connects from this, so that 127.0.0.1 can still connect directly. */
    private static final String PROXY = "127.0.0.5";

    private final Connector connector = new Connector(1);
    private final List<ServerProcess> servers = new ArrayList<>();
    private final List<ProcessHandle> balancers = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        connector.close();
        balancers.forEach(ProcessHandle::destroyForcibly);
        servers.forEach(ServerProcess::close);
    }

    @Test
    void playersHaveTheirOwnAddressesAndPlayOverTcp() throws Exception {
        ServerAddress server = startGame();
        assertEquals(
                0,
                CommandRun.of("admin", "ban", "--address", "203.0.113.7", "--data", folder.resolve("server"))
                        .exitCode());

        assertBannedPlayerIsRefusedAndAnotherPlays(server, "send-proxy", "Bo", Position.ofTiles(2, 2.5));
        assertBannedPlayerIsRefusedAndAnotherPlays(server, "send-proxy-v2", "Cy", Position.ofTiles(7, 7.5));
        assertFalse(log("server").contains("trusted proxy"), "Health checks are no fault");
    }

    private void assertBannedPlayerIsRefusedAndAnotherPlays(
            ServerAddress server, String version, String name, Position goal) throws Exception {
        ServerAddress bannedWay = balance(freePort(), server, version, "203.0.113.7");
        ServerAddress otherWay = balance(freePort(), server, version, "2001:db8::8");

        String refusal = visit(bannedWay, "Ada").next(ClientEvent.Closed.class).reason();
        SocketPlayer player = visit(otherWay, name);
        player.next(ClientEvent.Joined.class);

        assertTrue(refusal.contains("banned"), version + ": " + refusal);
        assertEquals(goal, player.walkTo(goal).self().position(), version);
        assertTrue(log("server").contains("'" + name + "' from [2001:db8::8]"), log("server"));
    }

    @Test
    void publicAddressKeepsUdpAndTheChatServiceHasItsOwnBalancer() throws Exception {
        int chatPort = freePort();
        ServerAddress chat = start("chat-server", 0, """
                "game_servers": {"east": "sixteen letters!"}, "public_address": "127.0.0.1:%d", "log_level": "debug"
                """.formatted(chatPort));
        balance(chatPort, chat, "send-proxy-v2", "203.0.113.9");
        int gamePort = freePort();
        ServerAddress server = start("server", gamePort, """
                "map": "%s", "public_address": "127.0.0.1:%d", "chat_server": "%s", "chat_name": "east", "chat_secret": "sixteen letters!"
                """.formatted(map(), gamePort, chat));

        SocketPlayer ada = visit(balance(freePort(), server, "send-proxy-v2", "203.0.113.9"), "Ada");
        while (ada.client.chatStatus().state() != ChatStatus.State.AVAILABLE) {
            ada.next(ClientEvent.ChatChanged.class);
        }
        ada.client.say("hello").get();
        ada.awaitView(view -> ada.client.network().udp() == NetworkStatus.Udp.WORKING);

        assertEquals(0, servers.get(0).terminate());
        assertTrue(log("chat-server").contains("from 203.0.113.9"), log("chat-server"));
    }

    @Test
    void balancerThatSendsNoHeaderIsNamedInTheLog() throws Exception {
        ServerAddress way = balance(freePort(), startGame(), "", "203.0.113.7");

        new SocketPlayer(connector, way, Login.guest("Ada").withFingerprint("A".repeat(43)), ClientOptions.PLAIN)
                .next(ClientEvent.Closed.class);

        assertEquals(0, servers.get(0).terminate());
        assertTrue(log("server").contains("The trusted proxy " + PROXY + " sent no"), log("server"));
    }

    private SocketPlayer visit(ServerAddress address, String name) {
        return new SocketPlayer(connector, address, Login.guest(name), ClientOptions.PLAIN);
    }

    private Path map() throws IOException {
        return TinyMap.write(folder.resolve("tiny.tmx"));
    }

    private ServerAddress startGame() throws IOException {
        return start("server", 0, "\"map\": \"" + map() + "\"");
    }

    private ServerAddress start(String command, int port, String keys) throws IOException {
        Path config = Files.writeString(
                folder.resolve(command + ".json"), "{\"trusted_proxies\": [\"" + PROXY + "\"], " + keys + "}");
        var server = new ServerProcess(
                folder.resolve(command + ".log"),
                command,
                "--config",
                config,
                "--port",
                port,
                "--data",
                folder.resolve(command));
        servers.add(server);
        return server.address();
    }

    private String log(String command) throws IOException {
        return Files.readString(folder.resolve(command + ".log"));
    }

    /** @param client the address that HAProxy is to report for whoever connects */
    private ServerAddress balance(int port, ServerAddress server, String version, String client) throws Exception {
        String documented = Files.readString(Path.of("../docs/hosting.md"))
                .split("```haproxy", 2)[1]
                .split("```", 2)[0];
        String source = (client.contains(":") ? "ipv6(" : "ipv4(") + client + ")";
        Path config = Files.writeString(
                folder.resolve(port + ".cfg"),
                documented
                        .replace(
                                "bind :7777",
                                "bind 127.0.0.1:" + port + "\n    tcp-request connection set-src " + source)
                        .replace("10.0.0.11:7777 send-proxy-v2", server + " source " + PROXY + " " + version));
        assertFalse(Files.readString(config).contains("10.0."), "The test must replace every address of the docs");
        Path pid = folder.resolve(port + ".pid");
        // As a daemon, it returns once it is listening.
        Process starting = new ProcessBuilder(
                        System.getenv(HAPROXY), "-D", "-n", "100", "-f", config.toString(), "-p", pid.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(starting.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, starting.waitFor(), said);
        balancers.add(
                ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow());
        return new ServerAddress("127.0.0.1", port);
    }

    private static int freePort() throws IOException {
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }
}
