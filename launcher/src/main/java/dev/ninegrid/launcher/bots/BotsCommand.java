package dev.ninegrid.launcher.bots;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.launcher.cli.ConnectionFlags;
import dev.ninegrid.launcher.cli.FingerprintFlag;
import dev.ninegrid.launcher.cli.FlagRanges;
import dev.ninegrid.launcher.cli.PlayerNameArgument;
import dev.ninegrid.launcher.cli.ProgressPrinter;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.cli.UserFolders;
import dev.ninegrid.launcher.console.TerminalCredentials;
import dev.ninegrid.map.model.MapText;
import dev.ninegrid.text.UntrustedText;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "bots",
        description = "Runs headless players against your server, and reports. "
                + "Exits with 1 on a desync, if a bot could not stay connected, or if a figure misses its threshold.")
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class BotsCommand implements Callable<Integer> {
    private static final int MAX_BOTS = 10_000;

    private static final int USUAL_FULL_CLIENTS = 50;

    private static final Duration JOIN_TIMEOUT = Duration.ofMinutes(1);

    /** Added for each bot with an account, since a server checks passwords slowly on purpose. */
    private static final Duration PASSWORD_CHECK = Duration.ofMillis(200);

    /** For the JVM's own files, and the connections of the bots that are logging in. */
    private static final int SPARE_FILES = 100;

    private static final Reconnect STORM_RECONNECT = new Reconnect(Duration.ofMinutes(1), false);

    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Parameters(paramLabel = "HOST[:PORT]", description = ConnectionFlags.ADDRESS_HELP)
    private ServerAddress address;

    @Option(names = "--count", paramLabel = "N", required = true, description = "How many bots.")
    private int count;

    @Option(names = "--seconds", paramLabel = "S", required = true, description = "How long, once all have joined.")
    private double seconds;

    @Option(
            names = "--scenario",
            paramLabel = "NAME",
            description =
                    "town (the default) roams the whole map, and crowd stays near the spawn. While roaming, chat talks, game tries the game's actions, "
                            + "and reconnect-storm breaks all links every 10 s. idle stands still.")
    private LoadScenario scenario = LoadScenario.TOWN;

    @Option(
            names = "--full-clients",
            paramLabel = "N|all",
            description =
                    "How many of the bots simulate the world and verify checksums. The others load the server as much, for far less CPU. "
                            + "Default: " + USUAL_FULL_CLIENTS + ", or all with --scenario game or --sync state.")
    private @Nullable String fullClients;

    @Option(
            names = "--ramp-up",
            paramLabel = "S",
            description = "Spreads the joining over this long. Default: as fast as they can.")
    private double rampUp;

    @Option(
            names = "--max",
            paramLabel = "FIGURE=N",
            description = "Fails if a figure of --json is more, as in click_to_move_ms_p99=100. May be repeated.")
    private List<String> maximums = new ArrayList<>();

    @Option(
            names = "--min",
            paramLabel = "FIGURE=N",
            description = "Fails if it is less, as in clicks=100. May be repeated.")
    private List<String> minimums = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Each bot is called this and its number. Default: Bot, with a random tag for guests.")
    private @Nullable PlayerNameArgument name;

    @Option(
            names = "--register",
            description =
                    "Makes the accounts that do not exist yet. With NINEGRID_PASSWORD set, bots log in; without, they are guests.")
    private boolean register;

    @Mixin
    private FingerprintFlag fingerprint;

    @Mixin
    private ConnectionFlags link;

    @Option(names = "--json", description = "Prints the report as one JSON object.")
    private boolean json;

    public BotsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        FlagRanges.require(command, "--count", count, 1, MAX_BOTS);
        ClientOptions options = options();
        boolean withAccounts = terminal.variable(TerminalCredentials.PASSWORD).isPresent();
        var plan = new LoadRun.LoadPlan(
                scenario,
                options,
                count,
                fullClients(options),
                FlagRanges.seconds(command, "--ramp-up", rampUp, 0),
                JOIN_TIMEOUT.plus(PASSWORD_CHECK.multipliedBy(withAccounts ? count : 0)),
                FlagRanges.seconds(command, "--seconds", seconds, 0.1),
                Stream.concat(
                                maximums.stream().map(typed -> threshold(typed, true)),
                                minimums.stream().map(typed -> threshold(typed, false)))
                        .toList());
        IntFunction<Login> logins = logins();
        requireSockets();
        LoadReport report;
        // Java can tell whether standard output is a terminal, but not whether standard error is.
        var progress = new ProgressPrinter(terminal.err(), Terminal.ansi().enabled() ? terminal.out() : null);
        try (var connector = UserFolders.connector(Runtime.getRuntime().availableProcessors(), progress::println)) {
            report = new LoadRun(plan, progress).run(connector, address, logins);
        }
        terminal.out().println(json ? report.toJson() : report.toText());
        if (json) {
            report.generatorWarning().ifPresent(terminal.err()::println);
        }
        return report.passed() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private int fullClients(ClientOptions options) {
        boolean needsWorld = scenario == LoadScenario.GAME || options.takesState();
        if (fullClients == null) {
            return needsWorld ? count : Math.min(count, USUAL_FULL_CLIENTS);
        }
        String typed = fullClients.strip();
        if (!typed.matches("(?i)all|[1-9][0-9]{0,8}")) {
            throw new ParameterException(command.commandLine(), "--full-clients must be a number from 1, or all.");
        }
        int wanted = typed.equalsIgnoreCase("all") ? count : Math.min(count, Integer.parseInt(typed));
        if (needsWorld && wanted < count) {
            throw new ParameterException(
                    command.commandLine(),
                    "With --scenario game or --sync state, every bot is a full client. Leave --full-clients out.");
        }
        return wanted;
    }

    /** Bots that ran out of sockets would look like players whom the server had failed. */
    private void requireSockets() {
        // One socket each for the game, its datagrams and chat.
        long needed = 3L * count + SPARE_FILES;
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                && system.getMaxFileDescriptorCount() > 0
                && system.getMaxFileDescriptorCount() < needed) {
            throw new ParameterException(
                    command.commandLine(),
                    "%d bots need %d open files, but the limit is %d. Raise it with ulimit -n, or split the bots among several runs."
                            .formatted(count, needed, system.getMaxFileDescriptorCount()));
        }
    }

    private ClientOptions options() {
        boolean storms = scenario == LoadScenario.RECONNECT_STORM;
        ClientOptions options =
                link.applyTo(ClientOptions.PLAIN.withReconnect(storms ? STORM_RECONNECT : Reconnect.NEVER));
        if (storms && options.reconnect().patience().isZero()) {
            throw new ParameterException(
                    command.commandLine(),
                    "With --reconnect 0 no bot comes back from a storm. Give more, or leave it out.");
        }
        return options;
    }

    private MetricThreshold threshold(String typed, boolean isMost) {
        try {
            return MetricThreshold.parse(typed, isMost);
        } catch (IllegalArgumentException mistyped) {
            throw new ParameterException(command.commandLine(), String.valueOf(mistyped.getMessage()));
        }
    }

    public static LoadScenario scenario(String typed) {
        return Stream.of(LoadScenario.values())
                .filter(known -> MapText.key(known.toString()).equals(MapText.key(typed)))
                .findAny()
                .orElseThrow(() -> new TypeConversionException(
                        "There is no such scenario. Give one of " + List.of(LoadScenario.values()) + "."));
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
        UntrustedText.nameProblem(stem + count).ifPresent(problem -> {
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
