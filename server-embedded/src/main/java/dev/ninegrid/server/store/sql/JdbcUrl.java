package dev.ninegrid.server.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;

/** Parses a JDBC URL. Error messages never quote it, since a malformed URL may have a password anywhere. */
public final class JdbcUrl {
    private static final int MAX_LENGTH = 2_000;
    private static final String SQLITE = "jdbc:sqlite:";
    private static final String POSTGRES = "jdbc:postgresql:";
    private static final String POSTGRES_FORM = "jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=SECRET";
    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?";
    private static final Pattern POSTGRES_ADDRESS = Pattern.compile(
            POSTGRES + "(?://" + HOST + "(?:," + HOST + ")*/)?(?:[\\p{L}\\p{N}_.$+-]|%\\p{XDigit}{2})*");
    private static final Pattern PORT = Pattern.compile(":(\\d+)[,/]");

    private JdbcUrl() {}

    public static DatabaseBackend backendOf(String typed) throws StoreException {
        if (typed.length() > MAX_LENGTH) {
            throw new StoreException("The database URL is too long. Keep it to " + MAX_LENGTH + " characters.");
        }
        String[] parts = typed.strip().split("\\?", 2);
        String address = parts[0];
        String query = parts.length == 2 ? parts[1] : "";
        if (address.startsWith(POSTGRES)) {
            return postgres(address, optionsIn(query));
        }
        if (address.startsWith(SQLITE)) {
            return sqlite(address.substring(SQLITE.length()), optionsIn(query));
        }
        throw new StoreException(
                "The database URL is of no known kind. Give " + POSTGRES_FORM + " or " + SQLITE + "FILE.");
    }

    private static DatabaseBackend postgres(String address, Properties options) throws StoreException {
        if (!POSTGRES_ADDRESS.matcher(address).matches()
                || PORT.matcher(address)
                        .results()
                        .mapToInt(port -> Integer.parseInt(port.group(1)))
                        .anyMatch(port -> port < 1 || port > 65_535)) {
            throw new StoreException("The database URL is malformed. Write it as " + POSTGRES_FORM + ".");
        }
        for (String key : options.stringPropertyNames()) {
            boolean swallowedPassword = !key.endsWith("password")
                    && options.getProperty(key).toLowerCase(Locale.ROOT).contains("password=");
            if (PGProperty.forName(key) == null || swallowedPassword) {
                throw new StoreException(
                        "The database URL has an option that PostgreSQL's driver does not know. Check their spelling, put & between them, and write a & inside a password as %26.");
            }
        }
        return new PostgresBackend(address, options);
    }

    private static DatabaseBackend sqlite(String place, Properties options) throws StoreException {
        if (place.isEmpty() || place.contains(":memory:")) {
            throw new StoreException("The database URL names no file. Write it as " + SQLITE + "FILE.");
        }
        // Other options could override the settings that make confirmed writes durable.
        for (String key : options.stringPropertyNames()) {
            if (!key.equals("max_page_count") || !options.getProperty(key).matches("[1-9][0-9]{0,8}")) {
                throw new StoreException(
                        "An SQLite URL takes no option but max_page_count=NUMBER. Leave the others out.");
            }
        }
        try {
            Path file =
                    place.startsWith("file:/") ? Path.of(URI.create(place)) : Path.of(place.replaceFirst("^file:", ""));
            return SqliteBackend.inFile(file, options);
        } catch (IllegalArgumentException notAPath) {
            throw new StoreException("The database URL does not hold a valid path. Write it as " + SQLITE + "FILE.");
        }
    }

    private static Properties optionsIn(String query) throws StoreException {
        var options = new Properties();
        for (String option : query.split("&", -1)) {
            String[] pair = option.split("=", 2);
            try {
                if (!option.isEmpty()) {
                    options.setProperty(pair[0], pair.length == 2 ? URLDecoder.decode(pair[1], UTF_8) : "");
                }
            } catch (IllegalArgumentException strayPercent) {
                throw new StoreException("The database URL has a % that begins no escape. Write it as %25.");
            }
        }
        return options;
    }
}
