package dev.ninegrid.server.store;

/** A player's state, to be written only if {@code epoch} is still that of their latest {@link Claim}. */
public record Save(long accountId, long epoch, SavedPlayer player) {}
