package dev.ninegrid.launcher.service;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.config.ConfigFlags;
import dev.ninegrid.launcher.config.ConfigKey;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * The base of the commands that run a service. It adds {@code --config}, a flag for each config key, and the log level.
 */
@SuppressWarnings("NullAway.Init")
public // picocli fills the fields.
@Command(abbreviateSynopsis = true, sortOptions = false) abstract class ServiceCommand implements Callable<Integer> {
    public static final String LISTENING = "listening on ";
    public static final String STOP_ON_EOF = "--stop-on-eof";

    final Terminal terminal;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A JSON file whose keys are these flags, with underscores. Flags win over it.")
    @Nullable
    Path configFile;

    @Option(
            names = STOP_ON_EOF,
            description = "Also stops cleanly when standard input ends, for a parent process on Windows, which has no"
                    + " SIGTERM. It is not a key of the config file.")
    private boolean stopOnEof;

    private final List<ConfigKey> keys;

    @Spec
    private CommandSpec command;

    ServiceCommand(Terminal terminal, List<ConfigKey> keys) {
        this.terminal = terminal;
        this.keys = keys;
    }

    public final CommandLine withFlags() {
        var line = new CommandLine(this);
        ConfigFlags.addTo(line.getCommandSpec(), keys);
        return line;
    }

    final Map<ConfigKey, String> flags() {
        return ConfigFlags.givenTo(command, keys);
    }

    final StopSignals onStopRequest(Runnable stop) {
        var signals = new StopSignals(stop);
        if (stopOnEof) {
            signals.stopAtEndOf(terminal.in());
        }
        return signals;
    }

    /** Services log more than the default, which is meant for a player's terminal and shows only warnings. */
    static void setLogLevel(String level) {
        ((Logger) LoggerFactory.getLogger("dev.ninegrid")).setLevel(Level.toLevel(level));
    }

    final void printListening(InetSocketAddress address) {
        terminal.out().println(LISTENING + textOf(address));
    }

    static String textOf(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(NetUtil.toAddressString(address.getAddress()), address.getPort());
    }
}
