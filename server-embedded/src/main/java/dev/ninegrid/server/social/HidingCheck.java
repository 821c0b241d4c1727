package dev.ninegrid.server.social;

import java.util.concurrent.CompletableFuture;

/** Brings the chat up to date on whether a player is hidden. A nearby line of a player who can hide waits for it. */
@FunctionalInterface
public interface HidingCheck {
    /** Completes on the gate's loop, with false if the player's zone has not confirmed what the chat was last told. */
    CompletableFuture<Boolean> confirm(String player);
}
