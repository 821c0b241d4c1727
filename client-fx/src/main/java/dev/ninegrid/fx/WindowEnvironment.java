package dev.ninegrid.fx;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.session.ServerStatus;
import dev.ninegrid.fx.start.Branding;
import dev.ninegrid.fx.start.ProductFeatures;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the launcher provides to the windows.
 *
 * @param network returns the same connector on every call. The first call may be slow, so the start screen does not
 *     wait for it
 * @param settingsFile need not exist yet, and neither need its folder
 * @param options the options with which each window first connects
 * @param recordings the folder for recordings that are made in the workbench
 * @param record the file to record the first session in, or null. Later sessions add a number to its name
 */
public record WindowEnvironment(
        Supplier<Connector> network,
        LocalServerProvider localServers,
        Branding branding,
        ProductFeatures features,
        Path settingsFile,
        ClientOptions options,
        Path recordings,
        @Nullable Path record,
        Path logFile) {

    Connector connector() {
        return network.get();
    }

    /** Asks a server for its status. Does not block, even if the connector has not been created yet. */
    CompletableFuture<ServerStatus> probe(ServerAddress address) {
        return CompletableFuture.supplyAsync(network)
                .thenCompose(connector ->
                        connector.probe(address, features.fingerprints().apply(address)));
    }
}
