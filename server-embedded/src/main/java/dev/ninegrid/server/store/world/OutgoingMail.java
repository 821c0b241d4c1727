package dev.ninegrid.server.store.world;

import org.jspecify.annotations.Nullable;

/**
 * A message that a zone has sent to a player.
 *
 * @param number increases within one outbox, so that a repeated write posts nothing twice
 * @param ifNoAccount what to store for the sender if the recipient has no account, or null
 */
public record OutgoingMail(
        long number,
        String game,
        String recipient,
        String body,
        @Nullable ReturnedMail ifNoAccount) {}
