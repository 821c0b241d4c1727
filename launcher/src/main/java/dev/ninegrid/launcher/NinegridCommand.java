package dev.ninegrid.launcher;

import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.admin.AdminCommand;
import dev.ninegrid.launcher.bots.BotsCommand;
import dev.ninegrid.launcher.bots.LoadScenario;
import dev.ninegrid.launcher.cli.BuildInfo;
import dev.ninegrid.launcher.cli.ConnectionFlags;
import dev.ninegrid.launcher.cli.PlayerNameArgument;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.cluster.ClusterCommand;
import dev.ninegrid.launcher.cluster.ClusterKeyCommand;
import dev.ninegrid.launcher.config.ConfigException;
import dev.ninegrid.launcher.console.ConsoleCommand;
import dev.ninegrid.launcher.maps.MapCommand;
import dev.ninegrid.launcher.packaging.PackageCommand;
import dev.ninegrid.launcher.play.ConnectCommand;
import dev.ninegrid.launcher.play.ForgetCommand;
import dev.ninegrid.launcher.play.GameLauncher;
import dev.ninegrid.launcher.play.PlayCommand;
import dev.ninegrid.launcher.play.PlayOptions;
import dev.ninegrid.launcher.product.DamagedPackageException;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.project.EngineVersionCheck;
import dev.ninegrid.launcher.project.UpgradeCommand;
import dev.ninegrid.launcher.replay.ReplayCommand;
import dev.ninegrid.launcher.service.ChatServerCommand;
import dev.ninegrid.launcher.service.ServerCommand;
import dev.ninegrid.launcher.simulate.SimulateCommand;
import dev.ninegrid.launcher.starter.NewCommand;
import dev.ninegrid.map.MapException;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The root of the command line. It registers the subcommands, and turns their failures into messages and exit codes.
 */
@Command(
        name = "ninegrid",
        description =
                "A 2D multiplayer world, and a workbench for its netcode. With no command, opens the start screen.",
        mixinStandardHelpOptions = true,
        versionProvider = NinegridCommand.VersionProvider.class,
        scope = ScopeType.INHERIT)
public final class NinegridCommand implements Callable<Integer> {
    private final Terminal terminal;

    private NinegridCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the exit code: 0 on success, 1 if the command fails, and 2 for a usage error. */
    public static int run(Terminal terminal, String... arguments) {
        try {
            return commandLine(terminal).execute(arguments);
        } catch (DamagedPackageException damaged) {
            terminal.printNote(String.valueOf(damaged.getMessage()));
            return ExitCode.SOFTWARE;
        }
    }

    public static CommandLine commandLine(Terminal terminal) {
        Product product = Product.current();
        if (product.isNinegrid()) {
            return commandsOf(product, terminal);
        }
        CommandLine root = commandsOf(product, CommandBranding.terminalFor(product, terminal));
        CommandBranding.renameHelp(product, root);
        return root;
    }

    private static CommandLine commandsOf(Product product, Terminal terminal) {
        CommandLine root = new CommandLine(new NinegridCommand(terminal))
                .addSubcommand(new PlayCommand(terminal))
                .addSubcommand(new ConnectCommand(terminal))
                .addSubcommand(new ReplayCommand(terminal))
                .addSubcommand(new ServerCommand(terminal).withFlags())
                .addSubcommand(new ChatServerCommand(terminal).withFlags())
                .addSubcommand(new CommandLine(new ClusterCommand(terminal, Main.class))
                        .addSubcommand(new ClusterKeyCommand(terminal)))
                .addSubcommand(AdminCommand.create(terminal, UserFolders.serverData()))
                .addSubcommand(new ForgetCommand(terminal))
                .addSubcommand(new ConsoleCommand(terminal))
                .addSubcommand(new BotsCommand(terminal));
        // A packaged game has no commands for making games.
        if (product.isNinegrid()) {
            root.addSubcommand(new NewCommand(terminal))
                    .addSubcommand(new UpgradeCommand(terminal))
                    .addSubcommand(new PackageCommand(terminal))
                    .addSubcommand(new SimulateCommand(terminal))
                    .addSubcommand(MapCommand.create(terminal.out()));
        }
        return root.registerConverter(ServerAddress.class, NinegridCommand::address)
                .registerConverter(PlayerNameArgument.class, PlayerNameArgument::parse)
                .registerConverter(NetworkPreset.class, ConnectionFlags::preset)
                .registerConverter(LoadScenario.class, BotsCommand::scenario)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // A name or a file may start with @.
                .setExpandAtFiles(false)
                .setExecutionStrategy(parsed -> {
                    EngineVersionCheck.warn(parsed, terminal.err());
                    return new CommandLine.RunLast().execute(parsed);
                })
                .setColorScheme(CommandLine.Help.defaultColorScheme(Terminal.ansi()))
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler(NinegridCommand::reportUsageError)
                .setExecutionExceptionHandler(NinegridCommand::reportFailure);
    }

    @Override
    public Integer call() throws IOException {
        return new GameLauncher(terminal, PlayOptions.ofProduct()).open(new InitialScreen.Start());
    }

    private static ServerAddress address(String typed) {
        try {
            return ServerAddress.parse(typed);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    private static int reportUsageError(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        command.getErr().println(UntrustedText.clean(withoutUrls(String.valueOf(mistake.getMessage()), arguments)));
        UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    // picocli quotes what it does not understand, and a database's URL may hold a password.
    private static String withoutUrls(String message, String[] arguments) {
        String shown = message;
        for (String argument : arguments) {
            int start = Math.max(argument.indexOf("jdbc:"), argument.indexOf("postgres"));
            if (start >= 0 && argument.indexOf(':', start) >= 0) {
                shown = shown.replace(argument.substring(start), "...");
            }
        }
        return shown;
    }

    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        if (!(failure instanceof MapException
                || failure instanceof GameException
                || failure instanceof ConfigException
                || failure instanceof IOException)) {
            throw failure;
        }
        command.getErr().println(UntrustedText.clean(String.valueOf(failure.getMessage())));
        return failure instanceof ConfigException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    static final class VersionProvider implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {BuildInfo.name()};
        }
    }
}
