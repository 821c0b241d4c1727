package dev.ninegrid.fx;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.session.ServerStatus;
import java.net.URL;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the windows need from the program around them.
 *
 * @param network gives the same connector at each call. The first may be slow, so the start screen does not wait for it
 * @param characters the sheet of walk cycles
 * @param settingsFile need not exist yet, nor its folder
 * @param options with which each window first connects
 * @param recordings the folder for those that are made in the workbench
 * @param record where to record the first visit, or null; later ones get a number
 */
public record WindowEnvironment(
        Supplier<Connector> network,
        LocalServerProvider localServers,
        URL characters,
        URL icon,
        Path settingsFile,
        ClientOptions options,
        Path recordings,
        @Nullable Path record,
        Path logFile) {

    Connector connector() {
        return network.get();
    }

    /** Returns at once, even before there is a connector. */
    CompletableFuture<ServerStatus> probe(ServerAddress address) {
        return CompletableFuture.supplyAsync(network).thenCompose(connector -> connector.probe(address));
    }
}
