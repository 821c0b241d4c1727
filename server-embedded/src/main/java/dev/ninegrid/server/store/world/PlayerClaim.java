package dev.ninegrid.server.store.world;

import org.jspecify.annotations.Nullable;

/**
 * The right to save a player. It lasts until the next claim, which gets a higher fencing token.
 *
 * @param saved null if the player has never been saved
 */
public record PlayerClaim(long fencingToken, @Nullable SavedPlayer saved) {}
