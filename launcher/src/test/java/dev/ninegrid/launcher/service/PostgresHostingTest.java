package dev.ninegrid.launcher.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.ServerProcess;
import dev.ninegrid.launcher.testing.SocketPlayer;
import dev.ninegrid.launcher.testing.TinyMap;
import dev.ninegrid.server.net.ServerTls;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The advice of docs/postgresql.md, against the servers that {@code .ci/databases} starts. */
@EnabledIfEnvironmentVariable(
        named = PostgresHostingTest.POSTGRES,
        matches = ".+",
        disabledReason = "Set " + PostgresHostingTest.POSTGRES + " to a PostgreSQL's JDBC URL.")
@Tag("slow")
class PostgresHostingTest {
    static final String POSTGRES = "NINEGRID_TEST_POSTGRES";

    private static final String REFUSED = "could not be verified over TLS";

    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final String verifying = System.getenv(POSTGRES) + "&currentSchema=" + schema + "&sslmode=verify-full";

    @TempDir
    Path folder;

    @BeforeEach
    void createSchema() throws SQLException {
        execute("CREATE SCHEMA " + schema);
    }

    @AfterEach
    void dropSchema() throws SQLException {
        execute("DROP SCHEMA " + schema + " CASCADE");
    }

    @Test
    void verifyFullAloneUsesJavasTrustStoreAndChecksTheName() throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (InputStream in = Files.newInputStream(authority());
                OutputStream out = Files.newOutputStream(folder.resolve("trusted"))) {
            store.setCertificateEntry(
                    "authority", CertificateFactory.getInstance("X.509").generateCertificate(in));
            store.store(out, "unused".toCharArray());
        }
        String trusting = "-Djavax.net.ssl.trustStore=" + folder.resolve("trusted");

        assertReached(adminInOwnProcess(verifying, trusting));
        assertRefused(adminInOwnProcess(verifying.replace("127.0.0.1", "localhost"), trusting));
        assertRefused(adminInOwnProcess(verifying.replace("verify-full", "verify-ca"), trusting));
        assertRefused(adminInOwnProcess(verifying));
    }

    @Test
    void libpqsRootCertificateStillCounts() throws Exception {
        Files.copy(
                authority(),
                Files.createDirectory(folder.resolve(OS.WINDOWS.isCurrentOs() ? "postgresql" : ".postgresql"))
                        .resolve("root.crt"));

        assertReached(adminInOwnProcess(verifying));
    }

    @Test
    void sslrootcertNamesAPrivateAuthority() throws Exception {
        Path other = folder.resolve("other.pem");
        ServerTls.writeNewPem(other);
        Files.writeString(other, Files.readString(other).split("-----BEGIN PRIVATE", 2)[0]);

        assertReached(admin(verifying + "&sslrootcert=" + authority(), "accounts"));
        assertRefused(admin(verifying + "&sslrootcert=" + other, "accounts"));
        assertRefused(admin(verifying + "&sslrootcert=" + folder.resolve("missing.pem"), "accounts"));
    }

    @Test
    @Timeout(180)
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It reads command lines from /proc.")
    void clusterRunsThroughPgBouncerWithThePasswordOnNoCommandLine() throws Exception {
        String url = variable("NINEGRID_TEST_PGBOUNCER") + "&currentSchema=" + schema;
        String password = url.replaceFirst(".*password=([^&]+).*", "$1");
        Path log = folder.resolve("log");
        ProcessBuilder builder =
                launcher(url, "cluster", "--port", 0, "--map", TinyMap.write(folder.resolve("tiny.tmx")));
        builder.environment().put("JAVA_TOOL_OPTIONS", "-Dexample.password=hunter2");
        Process cluster = builder.redirectError(log.toFile()).start();
        try (var connector = new Connector(1)) {
            String line = cluster.inputReader(UTF_8).readLine();
            assertTrue(line != null, Files.readString(log));
            ServerAddress realm = ServerAddress.parse(line.substring(ServiceCommand.LISTENING.length()));
            new SocketPlayer(connector, realm, Login.newAccount("Ada", "correct horse"), ClientOptions.PLAIN)
                    .next(ClientEvent.Joined.class);

            assertTrue(admin(url, "accounts").out().contains("Ada"));
            assertEquals(3, cluster.children().count());
            for (ProcessHandle node : cluster.children().toList()) {
                // ProcessHandle cuts a long command line short.
                String command = Files.readString(Path.of("/proc/" + node.pid() + "/cmdline"));
                assertTrue(command.contains("--roles"), command);
                assertFalse(command.contains(password) || command.contains("hunter2"), command);
            }
            assertFalse(Files.readString(log).contains(password));
        } finally {
            List<ProcessHandle> nodes = cluster.children().toList();
            cluster.destroyForcibly().waitFor();
            nodes.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Only a command that got as far as reading the schema can know that it is empty. */
    private static void assertReached(CommandRun run) {
        assertTrue(run.err().contains("is empty"), run.err());
    }

    private static void assertRefused(CommandRun run) {
        assertEquals(1, run.exitCode());
        assertTrue(run.err().contains(REFUSED) && run.err().contains("sslrootcert"), run.err());
    }

    private static CommandRun admin(String url, String command) {
        return CommandRun.withVariables(Map.of("NINEGRID_DATABASE", url), "", "admin", command);
    }

    /** A JVM reads its trust store only once. */
    private CommandRun adminInOwnProcess(String url, String... javaOptions) throws Exception {
        var unused = authority();
        ProcessBuilder builder = launcher(url, "admin", "accounts");
        builder.command().addAll(1, List.of(javaOptions));
        Process admin = builder.redirectErrorStream(true).start();
        String said = new String(admin.getInputStream().readAllBytes(), UTF_8);
        return new CommandRun(admin.waitFor(), "", said);
    }

    private ProcessBuilder launcher(String url, Object... arguments) {
        ProcessBuilder builder = ServerProcess.launcher(Path.of(System.getProperty("java.home")), folder, arguments);
        builder.command().add(1, "-Duser.home=" + folder);
        builder.environment().put("APPDATA", folder.toString());
        builder.environment().put("NINEGRID_DATABASE", url);
        return builder;
    }

    private static Path authority() {
        return Path.of(variable("NINEGRID_TEST_POSTGRES_AUTHORITY"));
    }

    private static String variable(String name) {
        assumeTrue(System.getenv(name) != null, "Set " + name + ", as .ci/databases does.");
        return System.getenv(name);
    }

    private static void execute(String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(System.getenv(POSTGRES));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
