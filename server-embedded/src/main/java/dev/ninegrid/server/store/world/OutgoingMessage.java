package dev.ninegrid.server.store.world;

import org.jspecify.annotations.Nullable;

/**
 * A message that a zone has sent to a player.
 *
 * @param number counts up within one outbox, so that a write which is repeated posts nothing twice
 * @param ifNoAccount what is stored in its place then, if anything
 */
public record OutgoingMessage(
        long number,
        String game,
        String recipient,
        String body,
        @Nullable ReturnedMessage ifNoAccount) {}
