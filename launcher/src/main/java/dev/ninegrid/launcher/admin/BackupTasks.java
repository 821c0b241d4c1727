package dev.ninegrid.launcher.admin;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.server.store.Database;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The subcommands for backups. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BackupTasks {
    private BackupTasks() {}

    @Command(name = "backup", description = "Writes one moment's state as an SQLite file, while the server runs on.")
    static final class WriteBackup extends AdminTask {
        @Parameters(paramLabel = "FILE", description = "It must not exist yet.")
        private Path file;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            try (Database database = admin.open()) {
                database.backUpTo(file);
                terminal.printRow("Backed up the " + database + " as " + file + ".");
            }
        }
    }

    @Command(name = "restore", description = "Fills a new or empty database, of either kind, from a backup.")
    static final class RestoreBackup extends AdminTask {
        @Parameters(paramLabel = "FILE", description = "A backup, or a " + Database.FILE_NAME + ". It is only read.")
        private Path file;

        @Override
        void run(Terminal terminal) throws ConfigException, IOException {
            // Open the backup first, so that a wrong file leaves no empty database behind.
            try (Database backup = Database.ofBackup(file);
                    Database database = admin.location().restore(backup, RestoreBackup::refuseIfRunning)) {
                int accounts = backup.accounts().all().size();
                terminal.printRow("Restored " + accounts + (accounts == 1 ? " account" : " accounts") + " into the "
                        + database + ".");
            }
        }

        /**
         * Fails if a server runs on this database. A server whose database was deleted is not listed in the new one,
         * but detects the replacement by itself.
         */
        private static void refuseIfRunning(Database database) throws IOException {
            if (new AdminOrderClient(database).anyAnswers(database.listedServers())) {
                throw new IOException(
                        "A server is running on the " + database + ", so nothing is restored. Stop it first.");
            }
        }
    }
}
