package dev.ninegrid.launcher.admin;

import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.config.ConfigKey;
import dev.ninegrid.launcher.config.ServerConfig;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.DatabaseLocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The parent of the admin subcommands. It holds the flags that choose their database. */
@Command(
        name = "admin",
        description =
                "Manages accounts, roles, bans, the saved world and backups, whether or not the server is running.")
public final class AdminCommand {

    private final Terminal terminal;
    private final Path defaultDataFolder;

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

    private AdminCommand(Terminal terminal, Path defaultDataFolder) {
        this.terminal = terminal;
        this.defaultDataFolder = defaultDataFolder;
    }

    public static CommandLine create(Terminal terminal, Path defaultDataFolder) {
        return new CommandLine(new AdminCommand(terminal, defaultDataFolder))
                .addSubcommand(new AccountTasks.ListAccounts())
                .addSubcommand(new AccountTasks.CreateAccount())
                .addSubcommand(new AccountTasks.SetPassword())
                .addSubcommand(new AccountTasks.DeleteAccount())
                .addSubcommand(new AccountTasks.GrantRole())
                .addSubcommand(new AccountTasks.RevokeRole())
                .addSubcommand(new PlayerTasks.ListPlayers())
                .addSubcommand(new PlayerTasks.KickPlayer())
                .addSubcommand(new ClusterTask())
                .addSubcommand(new BanTasks.AddBan())
                .addSubcommand(new BanTasks.RemoveBan())
                .addSubcommand(new BanTasks.ListBans())
                .addSubcommand(new ZoneTasks.ListZones())
                .addSubcommand(new ZoneTasks.ShowZone())
                .addSubcommand(new ZoneTasks.ResetZone())
                .addSubcommand(new SavedPlayerTask())
                .addSubcommand(new BackupTasks.WriteBackup())
                .addSubcommand(new BackupTasks.RestoreBackup());
    }

    Terminal terminal() {
        return terminal;
    }

    Database open() throws ConfigException, IOException {
        return location().openExisting();
    }

    Database openOrCreate() throws ConfigException, IOException {
        return location().openOrCreate();
    }

    DatabaseLocation location() throws ConfigException, IOException {
        ServerConfig config = config();
        return new DatabaseLocation(config.dataFolder(), config.databaseUrl().orElse(null));
    }

    private ServerConfig config() throws ConfigException, IOException {
        var flags = new EnumMap<ConfigKey, String>(ConfigKey.class);
        if (data != null) {
            flags.put(ConfigKey.DATA, data);
        }
        if (database != null) {
            flags.put(ConfigKey.DATABASE, database);
        }
        return ServerConfig.read(configFile, flags, terminal::variable, defaultDataFolder);
    }
}
