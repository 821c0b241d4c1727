package dev.ninegrid.fx.start;

import dev.ninegrid.client.ServerAddress;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the windows offer in this product.
 *
 * @param localPlay whether there is a game to play and to host on this computer
 * @param workbench whether there are the developer's tools: the workbench, map files and a second window
 * @param gameId the only game whose servers may be joined, or null for any
 * @param defaultServer the server that the start screen offers first
 * @param fingerprints gives the only certificate to accept from a server, or null to use the pinned one
 */
public record ProductFeatures(
        boolean localPlay,
        boolean workbench,
        @Nullable String gameId,
        @Nullable ServerAddress defaultServer,
        Function<ServerAddress, @Nullable String> fingerprints) {}
