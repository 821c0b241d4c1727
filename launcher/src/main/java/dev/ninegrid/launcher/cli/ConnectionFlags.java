package dev.ninegrid.launcher.cli;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.Outages;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.SyncMode;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The flags of every command that connects: the sync mode, reconnecting, and the network simulator. */
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
final class ConnectionFlags {
    public static final String ADDRESS_HELP = "The server. The port is 7777 unless given.";

    private static final int MAX_STALL_MS = 60_000;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--sync", paramLabel = "frames|state", description = "The sync mode. Default: frames.")
    private @Nullable SyncMode sync;

    @Option(
            names = "--reconnect",
            paramLabel = "S",
            description =
                    "How long to keep trying when the link drops or the server restarts; 0 for not at all. "
                            + "Default: 300 in a window, 0 for bots (60 in a storm), and 15 in the console, which ends when the server says that it stops.")
    private @Nullable Double reconnect;

    @Option(
            names = "--network",
            paramLabel = "PRESET",
            description =
                    "Simulates a lan, wifi, mobile or overseas link. --latency, --jitter, --loss and --bandwidth adjust it.")
    private @Nullable NetworkPreset preset;

    @Option(names = "--latency", paramLabel = "MS", description = "Adds this to the round trip.")
    private @Nullable Integer latency;

    @Option(names = "--jitter", paramLabel = "MS", description = "Makes each packet take up to this much more or less.")
    private @Nullable Integer jitter;

    @Option(
            names = "--loss",
            paramLabel = "PERCENT",
            description = "Loses packets each way. On TCP, a loss is a delay.")
    private @Nullable Double loss;

    @Option(
            names = "--loss-burst",
            paramLabel = "MS",
            description = "Makes the loss come in bursts of this length, as on a radio link.")
    private int burstMs;

    @Option(
            names = "--bandwidth",
            paramLabel = "KBIT",
            description = "Caps each way, in kilobits a second; 0 for no cap.")
    private @Nullable Integer bandwidth;

    @Option(names = "--block-udp", description = "Drops every datagram, as a firewall would.")
    private boolean blockUdp;

    @Option(
            names = "--stall",
            paramLabel = "MS",
            description = "Holds back all packets for this long, again and again.")
    private int stallMs;

    @Option(names = "--stall-every", paramLabel = "S", description = "How often. Default: 10.")
    private double stallEvery = (double) Outages.NONE.stallEvery().toSeconds();

    @Option(names = "--cut-after", paramLabel = "S", description = "Breaks the connection once, after this long.")
    private double cutAfter;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds all that is random. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    public static NetworkPreset preset(String typed) {
        return Arrays.stream(NetworkPreset.values())
                .filter(preset -> preset.name().equalsIgnoreCase(typed.strip().replace("-", "")))
                .findAny()
                .orElseThrow(() ->
                        new TypeConversionException("There is no such preset. Give lan, wifi, mobile or overseas."));
    }

    public ClientOptions applyTo(ClientOptions defaults) {
        Reconnect policy = reconnect == null
                ? defaults.reconnect()
                : new Reconnect(FlagRanges.seconds(command, "--reconnect", reconnect, 0), true);
        FlagRanges.require(command, "--stall", stallMs, 0, MAX_STALL_MS);
        Duration period = FlagRanges.seconds(command, "--stall-every", stallEvery, 0.1);
        Duration untilCut = FlagRanges.seconds(command, "--cut-after", cutAfter, 0);
        if (stallMs == 0 && command.commandLine().getParseResult().hasMatchedOption("--stall-every")) {
            throw new ParameterException(
                    command.commandLine(), "--stall-every does not say how long a stall lasts. Add --stall MS.");
        }
        NetworkConditions base = preset == null ? NetworkConditions.PERFECT : preset.conditions();
        if (burstMs > 0 && Objects.requireNonNullElse(loss, base.lossPercent()) == 0) {
            throw new ParameterException(
                    command.commandLine(), "--loss-burst does not say how much is lost. Add --loss PERCENT.");
        }
        try {
            return defaults.withSync(Objects.requireNonNullElse(sync, defaults.sync()))
                    .withReconnect(policy)
                    .withNetwork(new NetworkConditions(
                            Objects.requireNonNullElse(latency, base.latencyMs()),
                            Objects.requireNonNullElse(jitter, base.jitterMs()),
                            Objects.requireNonNullElse(loss, base.lossPercent()),
                            Objects.requireNonNullElse(bandwidth, base.kilobits()),
                            blockUdp,
                            burstMs))
                    .withOutages(new Outages(Duration.ofMillis(stallMs), period, untilCut))
                    .withSeed(seed);
        } catch (IllegalArgumentException outOfRange) {
            throw new ParameterException(command.commandLine(), outOfRange.getMessage());
        }
    }
}
