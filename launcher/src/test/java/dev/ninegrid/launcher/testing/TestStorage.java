package dev.ninegrid.launcher.testing;

import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** A data folder with its own SQLite file, or with a schema of its own in PostgreSQL. */
public final class TestStorage implements AutoCloseable {
    /** The environment variable that holds the JDBC URL of a PostgreSQL for tests. */
    public static final String POSTGRES = "NINEGRID_TEST_POSTGRES";

    public final Path data;

    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final @Nullable String url;

    public enum Kind {
        SQLITE,
        POSTGRES
    }

    /** Skips the calling test if it asks for PostgreSQL and there is none. */
    public TestStorage(Kind kind, Path data) throws SQLException {
        this.data = data;
        String server = System.getenv().getOrDefault(POSTGRES, "");
        Assumptions.assumeTrue(
                kind == Kind.SQLITE || !server.isBlank(), "Set " + POSTGRES + " to a JDBC URL to run this.");
        url = kind == Kind.SQLITE ? null : server + "&currentSchema=" + schema;
        if (url != null) {
            execute("CREATE SCHEMA " + schema);
        }
    }

    public ServerSetup setup() {
        var setup = new ServerSetup().dataFolder(data);
        return url == null ? setup : setup.database(url);
    }

    public GameServer start(@Nullable Path game) throws Exception {
        return GameServer.start(setup(), GameSelection.sourceOf(game, null));
    }

    /** The command, with the flags that name this storage. */
    public Object[] with(Object... command) {
        return Stream.concat(
                        Stream.of(command),
                        url == null ? Stream.of("--data", data) : Stream.of("--data", data, "--database", url))
                .toArray();
    }

    public CommandRun admin(Object... arguments) {
        return CommandRun.of(
                with(Stream.concat(Stream.of("admin"), Stream.of(arguments)).toArray()));
    }

    /** Runs a statement as another program would. */
    public void execute(String sql) throws SQLException {
        try (var connection =
                        DriverManager.getConnection(url != null ? url : "jdbc:sqlite:" + data.resolve("ninegrid.db"));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Moves the database's files or its schema out of its place, or back. */
    public void move(boolean away) throws IOException, SQLException {
        String from = away ? "" : "aside_";
        String to = away ? "aside_" : "";
        if (url != null) {
            execute("ALTER SCHEMA " + from + schema + " RENAME TO " + to + schema);
            return;
        }
        for (String file : List.of("ninegrid.db", "ninegrid.db-wal", "ninegrid.db-shm")) {
            Files.move(data.resolve(from + file), data.resolve(to + file));
        }
    }

    @Override
    public void close() throws SQLException {
        if (url != null) {
            execute("DROP SCHEMA IF EXISTS %1$s, aside_%1$s CASCADE".formatted(schema));
        }
    }
}
