package dev.ninegrid.launcher.admin;

import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.Key;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.WorldLocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Knows which database its subcommands are to work on. */
@Command(
        name = "admin",
        description =
                "Manages accounts, roles, bans, the saved world and backups, whether or not the server is running.")
public final class AdminCommand {

    private final Operator operator;
    private final Path usualDataFolder;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The server's data folder. Default: the system's usual place.")
    private @Nullable String data;

    @Option(
            names = "--database",
            paramLabel = "JDBC-URL",
            scope = ScopeType.INHERIT,
            description = "The server's database, if it is not in the data folder.")
    private @Nullable String database;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The server's config file, which may give either of those.")
    private @Nullable Path configFile;

    private AdminCommand(Operator operator, Path usualDataFolder) {
        this.operator = operator;
        this.usualDataFolder = usualDataFolder;
    }

    public static CommandLine create(Operator operator, Path usualDataFolder) {
        return new CommandLine(new AdminCommand(operator, usualDataFolder))
                .addSubcommand(new AccountTasks.ListAll())
                .addSubcommand(new AccountTasks.Create())
                .addSubcommand(new AccountTasks.Password())
                .addSubcommand(new AccountTasks.Delete())
                .addSubcommand(new AccountTasks.Grant())
                .addSubcommand(new AccountTasks.Revoke())
                .addSubcommand(new PlayerTasks.Who())
                .addSubcommand(new PlayerTasks.Kick())
                .addSubcommand(new ClusterTask())
                .addSubcommand(new BanTasks.Add())
                .addSubcommand(new BanTasks.Remove())
                .addSubcommand(new BanTasks.ListAll())
                .addSubcommand(new ZoneTasks.ListAll())
                .addSubcommand(new ZoneTasks.Show())
                .addSubcommand(new ZoneTasks.Reset())
                .addSubcommand(new SavedPlayerTask())
                .addSubcommand(new BackupTasks.Backup())
                .addSubcommand(new BackupTasks.Restore());
    }

    Operator operator() {
        return operator;
    }

    Database open() throws ConfigException, IOException {
        return location().openExisting();
    }

    Database openOrCreate() throws ConfigException, IOException {
        return location().openOrCreate();
    }

    WorldLocation location() throws ConfigException, IOException {
        ServerConfig config = config();
        return new WorldLocation(config.dataFolder(), config.databaseUrl().orElse(null));
    }

    private ServerConfig config() throws ConfigException, IOException {
        var flags = new EnumMap<Key, String>(Key.class);
        if (data != null) {
            flags.put(Key.DATA, data);
        }
        if (database != null) {
            flags.put(Key.DATABASE, database);
        }
        return ServerConfig.read(configFile, flags, operator.variables(), usualDataFolder);
    }
}
