package dev.ninegrid.launcher.product;

import dev.ninegrid.client.ServerAddress;
import org.jspecify.annotations.Nullable;

/**
 * The choices that are made when a game is packaged.
 *
 * @param version the game's own version; empty for none
 * @param server the server that the start screen offers first
 * @param fingerprint the only certificate to accept from that server, or null to pin the first one
 * @param workbench whether players get the developer's tools: the workbench, map files, a second window and warnings
 * @param bots how many bots join local play
 */
public record ProductOptions(
        String version,
        @Nullable ServerAddress server,
        @Nullable String fingerprint,
        boolean workbench,
        int bots) {
    public static final int MAX_BOTS = 2_000;
}
