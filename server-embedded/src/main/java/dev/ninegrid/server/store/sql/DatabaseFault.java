package dev.ninegrid.server.store.sql;

import dev.ninegrid.text.UntrustedText;
import java.io.FileNotFoundException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** The ways in which a database can fail, each with a description and a remedy for the operator. */
public enum DatabaseFault {
    FULL("is full", "Free some space on its disk."),
    LOCKED("is locked", "End the program or the transaction that holds it."),
    SLOW("is locked or overloaded, and did not answer in time", "Look for what keeps it busy."),
    DOWN("is down or cannot be reached", "Check that PostgreSQL is running, and that the URL is right."),
    UNVERIFIED(
            "could not be verified over TLS",
            "Use the host name that is on its certificate, and if a private authority issued that, add &sslrootcert=FILE to the URL."),
    CROWDED("takes no more connections", "Raise its max_connections, or close other clients."),
    READ_ONLY("is read-only", "Let this user write to it."),
    FORBIDDEN("denies this user a right", "Make the user the database's owner."),
    DAMAGED("is damaged", "Restore a backup into an empty one with 'ninegrid admin restore'."),
    ROWS_DELETED(
            "has been emptied: its tables are there, but their rows are gone",
            "Drop the tables or delete the file, and then restore a backup with 'ninegrid admin restore'."),
    REMOVED(
            "has been deleted, moved or emptied while in use, so nothing more is written to it",
            "Put it back. Or stop the server, which keeps the last changes in its data folder, and restore a backup."),
    REPLACED(
            "has been replaced while in use, so nothing more is written to it",
            "Put the former one back. Or restart the server, to play on from the one that is there now."),
    OVERWRITTEN(
            "has been emptied or overwritten while in use, so nothing more is written to it",
            "Stop the server, move that file away with its -wal and -shm files, and restore a backup."),
    REWOUND(
            "has gone back to an older state while in use, so nothing more is written to it",
            "Put the newer one back. Or restart the server, to play on from the older state."),
    FOREIGN(
            "is not a Ninegrid database, or its start is damaged",
            "It is left alone. Choose another, or restore a backup."),
    CREDENTIALS("refused the user or the password", "Correct them in the URL, or let the user in with pg_hba.conf."),
    ABSENT("does not exist", "Create it with createdb, or correct the URL."),
    UNOPENABLE("cannot be opened", "Check that it is a file, and that this user may write to it and to its folder."),
    DISK("cannot be read or written", "Check that its disk is neither full nor failing."),
    NO_DRIVER(
            "needs SQLite's native library, which cannot be loaded",
            "Name a folder that may hold programs: NINEGRID_OPTS=-Dorg.sqlite.tmpdir=FOLDER."),
    OTHER("failed", "If that goes on, check the database and its log.");

    /** PostgreSQL's SQLSTATE for corrupt data. */
    public static final String DAMAGED_STATE = "XX001";

    private static final int MAX_DETAIL_LENGTH = 200;
    private static final Pattern SQLITE_WRAPPING = Pattern.compile("^\\[SQLITE_\\w+][^(]*\\((.*)\\)$");

    private final String state;
    private final String remedy;

    DatabaseFault(String state, String remedy) {
        this.state = state;
        this.remedy = remedy;
    }

    StoreException in(String name) {
        return new StoreException("The " + name + " " + state + ". " + remedy);
    }

    public static StoreException explain(String name, Exception failure) {
        // The innermost SQLException is the driver's own. Its wrappers quote the statement and its values.
        SQLException innermost = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof org.sqlite.NativeLibraryNotFoundException) {
                return NO_DRIVER.in(name);
            }
            if (cause instanceof SQLException sql) {
                innermost = sql;
            }
        }
        if (innermost == null) {
            return OTHER.in(
                    name, failure instanceof JdbiException ? failure.getClass().getSimpleName() : failure.getMessage());
        }
        DatabaseFault fault = of(innermost);
        return fault == OTHER || fault == DAMAGED || fault == FORBIDDEN || fault == DOWN || fault == UNVERIFIED
                ? fault.in(name, innermost.getMessage())
                : fault.in(name);
    }

    /** Whether the driver says that a table does not exist. */
    static boolean isMissingTable(Exception failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(cause -> cause instanceof SQLException sql
                        && ("42P01".equals(sql.getSQLState())
                                || (sql instanceof SQLiteException
                                        && String.valueOf(sql.getMessage()).contains("no such table"))));
    }

    private StoreException in(String name, @Nullable String detail) {
        String sentence = UntrustedText.clean(SQLITE_WRAPPING
                .matcher(String.valueOf(detail))
                .replaceFirst("$1")
                .split("\\R|\\.( |$)", 2)[0]);
        return new StoreException("The %s %s (%s). %s"
                .formatted(name, state, sentence.substring(0, Math.min(sentence.length(), MAX_DETAIL_LENGTH)), remedy));
    }

    private static DatabaseFault of(SQLException failure) {
        if (failure instanceof SQLiteException) {
            return ofSqlite(failure);
        }
        String state = failure.getSQLState();
        if (state == null) {
            // The pool's own time-out.
            return failure instanceof SQLTransientConnectionException ? SLOW : OTHER;
        }
        String message = String.valueOf(failure.getMessage());
        // The driver gives these the state of any failed connection. Only a host name's mismatch has no cause.
        if (ExceptionUtils.indexOfType(failure, CertificateException.class) >= 0
                || failure.getCause() instanceof FileNotFoundException
                || message.contains("PgjdbcHostnameVerifier")) {
            return UNVERIFIED;
        }
        return switch (state) {
            case "53100" -> FULL;
            case "55P03", "40P01" -> LOCKED;
            case "57014" -> SLOW;
            case "53300" -> CROWDED;
            case "25006" -> READ_ONLY;
            case "42501" -> FORBIDDEN;
            case DAMAGED_STATE, "XX002", "42P01", "42703" -> DAMAGED;
            case "28000", "28P01" -> CREDENTIALS;
            case "08004" -> message.contains("password") ? CREDENTIALS : DOWN;
            // PgBouncer has this one state for all of its errors.
            case "08P01" -> message.contains("authentication failed") ? CREDENTIALS : DOWN;
            case "3D000" -> ABSENT;
            case "58030" -> DISK;
            default -> state.startsWith("08") || state.startsWith("57P") ? DOWN : OTHER;
        };
    }

    private static DatabaseFault ofSqlite(SQLException failure) {
        return switch (SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xFF)) {
            case SQLITE_FULL -> FULL;
            case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL -> LOCKED;
            case SQLITE_READONLY, SQLITE_PERM -> READ_ONLY;
            case SQLITE_CORRUPT -> DAMAGED;
            case SQLITE_NOTADB -> FOREIGN;
            case SQLITE_CANTOPEN -> UNOPENABLE;
            case SQLITE_IOERR -> DISK;
            default -> String.valueOf(failure.getMessage()).contains("no such ") ? DAMAGED : OTHER;
        };
    }
}
