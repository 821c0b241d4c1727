package dev.ninegrid.server.store.world;

import org.jspecify.annotations.Nullable;

/**
 * The right to save a player, which lasts until the next claim.
 *
 * @param saved null for one who has never been saved
 */
public record PlayerClaim(long fencingToken, @Nullable SavedPlayer saved) {}
