package dev.ninegrid.launcher.config;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeSetup;
import dev.ninegrid.server.social.RemoteChatConfig;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

class ServerConfigTest {
    private static final int USUAL_GATES =
            ServerSetup.gateThreadsFor(Runtime.getRuntime().availableProcessors());

    @TempDir
    Path folder;

    @Test
    void everyKeyReachesTheSetupAndPathsStartAtTheFile() throws Exception {
        ServerConfig config = read("""
                \uFEFF{"version": 1, "bind": "127.0.0.2", "port": 7000.0, "name": " Ada's\\u001B ", "map": "maps/a.tmx", "data": "d",\r
                 "database": "jdbc:sqlite:a.db", "public_address": "example.org", "guests": false, "registration": false,
                 "password": " secret ", "sandbox": true, "tls": true, "tls_certificate": "c.pem", "tls_key": "k.pem",
                 "grace_seconds": 5, "max_players": 6, "gate_threads": 3, "max_connections": 7, "max_connections_per_address": 8,
                 "chat_server": "chat.example.org", "chat_name": "East", "chat_secret": "sixteen letters!", "chat_fingerprint": "",
                 "trusted_proxies": ["10.0.0.5", " fd00::/64"], "metrics_port": 0, "metrics_bind": null, "log_level": "WARN"}
                """, Map.of());

        assertSameSetup(
                new ServerSetup()
                        .address(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 2}), 7000))
                        .name("Ada's")
                        .dataFolder(folder.resolve("d"))
                        .database("jdbc:sqlite:" + folder.resolve("a.db").toUri())
                        .publicAddress("example.org:7777")
                        .guests(false)
                        .registration(false)
                        .password(" secret ")
                        .sandbox(true)
                        .tlsOnLoopback(true)
                        .certificate(folder.resolve("c.pem"), folder.resolve("k.pem"))
                        .grace(Duration.ofSeconds(5))
                        .maxPlayers(6)
                        .gateThreads(3)
                        .maxConnections(7)
                        .maxConnectionsPerAddress(8)
                        .trustedProxies(List.of("10.0.0.5", "fd00::/64"))
                        .sharedChat(new RemoteChatConfig("chat.example.org", 7778, "east", "sixteen letters!", ""))
                        .metrics(loopback(0)),
                config.setup());
        assertEquals(folder.resolve("maps/a.tmx"), config.map());
        assertEquals("warn", config.logLevel());
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"Zone, GATE,\"", "[\"gate\", \" zone\", \"gate\"]"})
    void rolesAndSeedsAreListsInEitherSpelling(String roles) throws Exception {
        assertSameSetup(
                read("{}", Map.of())
                        .setup()
                        .node(new NodeSetup(
                                Set.of(NodeRole.GATE, NodeRole.ZONE),
                                loopback(7779),
                                List.of(loopback(7779), loopback(8)),
                                null)),
                read("{\"roles\": %s, \"seeds\": [\"localhost\", \"127.0.0.1:8\"]}".formatted(roles), Map.of())
                        .setup());
    }

    @Test
    void nodeThatCouldNotWorkOrWouldBeUnsafeIsAWrongCall() {
        assertWrongCall("'zones', which is no role", CommandRun.of("server", "--roles", "gate,zones"));
        assertWrongCall("--roles is empty", CommandRun.of("server", "--roles", " ,"));
        assertWrongCall("Give it as cluster_bind", CommandRun.of("server", "--roles", "gate", "--bind", "0.0.0.0"));
        assertWrongCall("need mutual TLS", CommandRun.of("server", "--roles", "zone", "--cluster-bind", "192.0.2.1"));
        assertWrongCall(
                "share a PostgreSQL", CommandRun.of("server", "--cluster-bind", "192.0.2.1", "--cluster-key", "k.pem"));
    }

    @Test
    void proxyThatIsNoAddressIsAWrongCall() {
        assertWrongCall("--trusted-proxies has 'lb'", CommandRun.of("server", "--trusted-proxies", "10.0.0.5,lb"));
        assertWrongCall("any client", CommandRun.of("chat-server", "--trusted-proxies", "0.0.0.0/0"));
    }

    @Test
    void databaseVariableWinsOverTheFileButNotOverTheFlag() throws Exception {
        String file = "{\"database\": \"jdbc:postgresql:file\"}";
        Map<String, String> environment = Map.of("NINEGRID_DATABASE", "jdbc:postgresql:variable");

        assertEquals(
                Optional.of("jdbc:postgresql:variable"), read(file, environment).databaseUrl());
        assertEquals(
                Optional.of("jdbc:postgresql:flag"),
                read(file, environment, "--database", "jdbc:postgresql:flag").databaseUrl());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It needs POSIX permissions.")
    void secretThatOthersCanReadIsWarnedOfButNotShown() throws Exception {
        String url = "jdbc:postgresql:game?password=hunter2";
        String text = "{\"database\": \"" + url + "\"}";
        Path file = Files.createFile(folder.resolve("server.json"));
        var logger = (Logger) LoggerFactory.getLogger(ServerConfig.class.getPackageName());
        var log = new ListAppender<ILoggingEvent>();
        log.start();
        logger.addAppender(log);
        try {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
            read(text, Map.of("NINEGRID_DATABASE", url));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
            read("{}", Map.of("NINEGRID_DATABASE", url));
            assertEquals(List.of(), log.list);

            read(text, Map.of(), "--database", url);
        } finally {
            logger.detachAppender(log);
        }

        String said = log.list.toString();
        assertTrue(said.contains("chmod o-r") && said.contains("set NINEGRID_DATABASE"), said);
        assertFalse(said.contains("hunter2"), said);
    }

    @Test
    void emptyObjectLeavesTheDefaults() throws Exception {
        assertSameSetup(
                new ServerSetup()
                        .gateThreads(USUAL_GATES)
                        .address(loopback(7777))
                        .dataFolder(Path.of("usual")),
                read("{}", Map.of()).setup());
    }

    @Test
    void flagsAndTheEnvironmentWinOverTheFile() throws Exception {
        ServerConfig config = read(
                "{\"port\": 1, \"guests\": false, \"sandbox\": true, \"data\": \"d\", \"password\": \"old\", \"max_players\": 9}",
                Map.of("NINEGRID_SERVER_PASSWORD", "new"),
                "--port",
                "2",
                "--guests",
                "--no-sandbox",
                "--no-registration",
                "--data",
                "here");

        assertSameSetup(
                new ServerSetup()
                        .gateThreads(USUAL_GATES)
                        .address(loopback(2))
                        .registration(false)
                        .dataFolder(Path.of("here"))
                        .password("new")
                        .maxPlayers(9),
                config.setup());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"prot": 1}                                   | Did you mean "port"?
            {"maxPlayers": 1}                             | Did you mean "max_players"?
            {"certificate": "a"}                          | Did you mean "tls_certificate"?
            {"port ": 1}                                  | no key "port "
            {"pasword": "hunter2"}                        | Did you mean "password"?
            {"port": "7777"}                              | "port" has the wrong type. Give a number
            {"guests": "no"}                              | true or false
            {"password": ["hunter2"]}                     | "password" has the wrong type
            {"port": 1.5}                                 | no whole number
            {"max_players": 1e999999999}                  | from 1 to 100000
            {"password": "a",~"password": "hunter2"}      | second time near line 2
            {"port": 1,~~"password": hunter2}             | not valid JSON near line 3
            {"port": 1} {"password": "hunter2"}           | not valid JSON
            {"password": "hunter2\\q"}                    | backslash
            {"data": "C:\\temp"}                          | backslash
            []                                            | not a JSON object
            ~                                             | it is empty
            {"shards": 4, "version": 2}                   | newer Ninegrid
            {"tls_key": "k.pem"}                          | Give both
            {"log_level": "loud"}                         | error, warn, info, debug
            {"public_address": "http://a"}                | HOST:PORT
            {"database": "postgres://ada:hunter2@db/game"} | jdbc:postgresql:
            {"data": "jdbc:postgresql:g?password=hunter2"} | is a URL
            """)
    void mistakeInTheFileIsNamedWithoutAPassword(String text, String expected) throws Exception {
        Path file = Files.writeString(folder.resolve("server.json"), text.replace('~', '\n'));

        assertWrongCall(expected, CommandRun.of("server", "--config", file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "ISO-8859-1"})
    void otherEncodingIsNamed(String charset) throws Exception {
        Path file =
                Files.writeString(folder.resolve("server.json"), "{\"name\": \"Caf\u00E9\"}", Charset.forName(charset));

        assertWrongCall("Save it as UTF-8", CommandRun.of("server", "--config", file));
    }

    @Test
    void passwordOnTheCommandLineIsNotQuotedBack() {
        assertWrongCall("NINEGRID_SERVER_PASSWORD", CommandRun.of("server", "--password", "hunter2"));
        assertWrongCall("--database", CommandRun.of("server", "--databse", "jdbc:postgresql:game?password=a hunter2"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
chat-server | {}                                                       | No game server is named
chat-server | {"game_servers": ["east"]}                               | an object such as
chat-server | {"game_servers": {"east": "hunter2"}}                    | secret for "east" that is too short
chat-server | {"game_servers": {"east": 1234567890123456}}             | names and secrets
chat-server | {"game_servers": {"the east": "hunter2 hunter2!"}}       | no name for a game server
chat-server | {"game_servers": {"a": "hunter2 hunter2!", "A": "hunter2 hunter2!"}} | "a" twice
chat-server | {"servers": {}}                                          | Did you mean "game_servers"
server      | {"chat_server": "localhost"}                             | needs chat_name
server      | {"chat_server": "localhost", "chat_name": "a"}           | NINEGRID_CHAT_SECRET
server      | {"chat_fingerprint": "hunter2"}                          | no fingerprint
""")
    void chatSettingsNameTheirFault(String command, String text, String expected) throws Exception {
        assertWrongCall(
                expected, CommandRun.of(command, "--config", Files.writeString(folder.resolve("config.json"), text)));
    }

    private ServerConfig read(String text, Map<String, String> environment, String... flags) throws Exception {
        CommandSpec command = CommandSpec.create();
        ConfigFlags.addTo(command, ConfigKey.OF_SERVER);
        new CommandLine(command).parseArgs(flags);
        return ServerConfig.read(
                Files.writeString(folder.resolve("server.json"), text),
                ConfigFlags.givenTo(command, ConfigKey.OF_SERVER),
                name -> Optional.ofNullable(environment.get(name)),
                Path.of("usual"));
    }

    private static InetSocketAddress loopback(int port) {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    }

    private static void assertWrongCall(String expected, CommandRun run) {
        assertEquals(2, run.exitCode(), run.err());
        assertTrue(run.err().contains(expected), run.err());
        assertFalse(run.err().contains("hunter2"), run.err());
    }

    private static void assertSameSetup(ServerSetup expected, ServerSetup actual) throws IllegalAccessException {
        for (Field field : ServerSetup.class.getDeclaredFields()) {
            field.setAccessible(true);
            assertEquals(field.get(expected), field.get(actual), field.getName());
        }
    }
}
