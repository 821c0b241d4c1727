package dev.ninegrid.launcher;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.bots.LoadReport;
import dev.ninegrid.launcher.bots.LoadRun;
import dev.ninegrid.launcher.bots.Scenario;
import dev.ninegrid.protocol.PlayerText;
import java.time.Duration;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "bots",
        description = "Runs headless players against your server, and reports. "
                + "Exits with 1 on a desync, or if a bot could not stay connected.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BotsCommand implements Callable<Integer> {
    private static final int MAX_BOTS = 10_000;

    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "HOST[:PORT]", description = ConnectCommand.ADDRESS_HELP)
    private ServerAddress address;

    @Option(names = "--count", paramLabel = "N", required = true, description = "How many bots.")
    private int count;

    @Option(names = "--seconds", paramLabel = "S", required = true, description = "How long, once all have joined.")
    private double seconds;

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description =
                    "town (the default) roams the whole map, crowd stays near the spawn, idle stands still, and game roams and tries the game's actions.")
    private Scenario scenario = Scenario.TOWN;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Each bot is called this and its number. Default: Bot, with a random tag for guests.")
    private @Nullable PlayerName name;

    @Option(
            names = "--register",
            description =
                    "Makes the accounts that do not exist yet. With NINEGRID_PASSWORD set, bots log in; without, they are guests.")
    private boolean register;

    @Mixin
    private FingerprintFlag fingerprint;

    @Mixin
    private LinkFlags link;

    @Option(names = "--json", description = "Prints the report as one JSON object.")
    private boolean json;

    BotsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        Ranges.require(command, "--count", count, 1, MAX_BOTS);
        Duration length = Ranges.seconds(command, "--seconds", seconds, 0.1);
        ClientOptions options = link.options(Reconnect.NEVER);
        IntFunction<Login> logins = logins();
        LoadReport report;
        try (var connector = UserFolders.connector(Runtime.getRuntime().availableProcessors(), terminal)) {
            report = new LoadRun(scenario, options, terminal.err()::println)
                    .run(connector, address, logins, count, length);
        }
        terminal.out().println(json ? report.toJson() : report.toText());
        return report.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private IntFunction<Login> logins() {
        String password = terminal.variable(TerminalCredentials.PASSWORD).orElse(null);
        if (register && password == null) {
            throw new ParameterException(
                    command.commandLine(),
                    "--register needs a password for the bots. Put it in " + TerminalCredentials.PASSWORD + ".");
        }
        // No two guests can have one name, and several runs may share a server.
        String usual = password == null
                ? "Bot " + HexFormat.of().toHexDigits((short) new SplittableRandom().nextInt())
                : "Bot";
        String stem = (name == null ? usual : name.text()) + " ";
        PlayerText.nameProblem(stem + count).ifPresent(problem -> {
            throw new ParameterException(
                    command.commandLine(), "--name leaves no room for the bots' numbers. " + problem);
        });
        String serverPassword =
                terminal.variable(TerminalCredentials.SERVER_PASSWORD).orElse("");
        String certificate = fingerprint.value();
        return number -> {
            Login login = password == null
                    ? Login.guest(stem + number)
                    : register ? Login.accountOrNew(stem + number, password) : Login.account(stem + number, password);
            return login.withServerPassword(serverPassword).withFingerprint(certificate);
        };
    }
}
